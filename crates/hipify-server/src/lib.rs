//! The language server. It translates between LSP and the engine, and holds no rule.
//!
//! One thread takes the client's messages in order, and analyses the open documents whenever no
//! message is waiting. Each folder has a thread of low priority for its facts and its closed files.

mod background;
mod commands;
mod document;
mod features;
mod folder;
mod parent;
mod peer;
mod positions;
mod progress;
mod publisher;
mod server;
mod session;
mod settings;
mod transport;

use std::process::ExitCode;

use tower_lsp::LspService;
use tracing::level_filters::LevelFilter;

use server::Server;

/// Serves LSP on standard input and output until the client leaves.
pub fn serve() -> ExitCode {
    let level = std::env::var("HIPIFY_LOG").ok().and_then(|level| level.parse().ok());
    let log = tracing_subscriber::fmt().with_writer(std::io::stderr).without_time().with_target(false);
    log.log_internal_errors(false).with_max_level(level.unwrap_or(LevelFilter::INFO)).try_init().ok();

    let (service, socket) = LspService::build(Server::new)
        .custom_method("window/workDoneProgress/cancel", Server::cancel_progress)
        .finish();
    // Dropping the runtime waits for a conversion that is writing files.
    match tokio::runtime::Builder::new_current_thread().enable_time().build() {
        Ok(runtime) => runtime.block_on(transport::run(service, socket)),
        Err(error) => {
            tracing::error!("cannot start: {error}");
            ExitCode::FAILURE
        }
    }
}
