//! The `wazir` program.

fn main() -> std::process::ExitCode {
    wazir::run_program()
}
