//! What stops a whole run, and what stops one file.

use std::path::{Path, PathBuf};
use std::{fmt, io};

pub type Result<T> = std::result::Result<T, Error>;

/// Stops the run. No file of the user's has changed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    /// `span` is in bytes of the file.
    #[error("{}: {message}", path.display())]
    Config { path: PathBuf, message: String, span: Option<std::ops::Range<usize>> },
    #[error("{0}")]
    Invalid(String),
    #[error("{0}; no file was changed")]
    NothingWritten(Problem),
    #[error("another conversion or undo is writing to {}; no file was changed", .0.display())]
    Busy(PathBuf),
    #[error("there is no conversion to undo in {}", .0.display())]
    NothingToUndo(PathBuf),
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io { path: path.to_owned(), cause }
    }
}

/// Why one file was left out. The run goes on with the others.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub path: PathBuf,
    pub message: String,
}

impl Problem {
    pub fn new(path: &Path, message: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), message: message.to_string() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.message)
    }
}
