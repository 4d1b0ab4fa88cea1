//! The language server, driven over real standard input and output.

mod actions;
mod capabilities;
mod client;
mod conversion;
mod diagnostics;
mod project;
mod properties;
mod robustness;
mod roots;
mod undo;
