//! Everything that speaks the Astragal protocol.
