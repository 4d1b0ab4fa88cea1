//! The language server.

/// Serves LSP on standard input and output until the client leaves.
pub fn serve() -> std::process::ExitCode {
    std::process::ExitCode::FAILURE
}
