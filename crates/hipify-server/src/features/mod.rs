//! Findings as LSP shows them.

pub mod actions;
pub mod diagnostics;
pub mod edits;
pub mod hover;
