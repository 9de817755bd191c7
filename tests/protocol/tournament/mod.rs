//! `astragal match`, `astragal report`, and the records between them.

mod arena;
mod books;
mod designing;
mod faults;
mod files;
mod frozen;
mod launching;
mod playing;
mod records;
mod released;
mod report;
mod resuming;
mod saving;
mod seats;
mod sparring;
mod statistics;
