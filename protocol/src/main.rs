//! The `astragal` binary.

fn main() -> std::process::ExitCode {
    astragal::internals::main()
}
