//! The `loshu` command.

fn main() -> std::process::ExitCode {
    loshu_cli::run(std::env::args_os()).into()
}
