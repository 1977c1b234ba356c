//! The `ropelab` command.

fn main() -> std::process::ExitCode {
    ropelab::cli::main()
}
