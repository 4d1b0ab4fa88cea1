//! Tests of the `hipify-ls` program, each in a scratch folder.

mod check;
mod convert;
mod formats;
mod header;
#[cfg(unix)]
mod hipify;
mod limits;
mod report;
#[cfg(unix)]
mod safety;
mod saved_files;
mod scratch;
mod settings;
mod undo;
