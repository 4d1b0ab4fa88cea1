//! Tests of the `hipify-ls` program, each in a scratch folder.

#[cfg(target_os = "linux")]
mod access;
mod check;
mod convert;
mod formats;
mod header;
#[cfg(unix)]
mod hipify;
mod limits;
#[cfg(target_os = "linux")]
mod power_cut;
mod released;
mod report;
mod roots;
#[cfg(unix)]
mod safety;
mod saved_files;
mod scratch;
mod settings;
mod support_header;
mod undo;
mod unread;
