//! The `capone` program.

fn main() -> std::process::ExitCode {
    capone::cli(capone::Registry::default(), std::env::args_os())
}
