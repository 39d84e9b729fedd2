//! The `trapped-knight` command.

#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    trapped_knight::cli::main(std::env::args_os()).into()
}
