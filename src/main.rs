//! The `ludicrous-ludo` command.

fn main() -> std::process::ExitCode {
    ludicrous_ludo::cli::run()
}
