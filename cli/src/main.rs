//! The `quader` program.

fn main() -> std::process::ExitCode {
    quader::run(std::env::args_os().collect())
}
