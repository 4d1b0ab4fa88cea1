//! MPI's wrapper as nvcc's host compiler, which brings paths and libraries that no flag shows.

use std::ops::Range;

use super::flag::Use;
use super::text::{self, Dialect};
use super::unsupported;
use crate::Finding;

/// Whether `text` is a program such as `mpicxx`, or a variable such as `MPI_CXX_COMPILER`.
pub(super) fn is_wrapper(text: &str) -> bool {
    let name = text.rsplit('/').next().unwrap_or(text).to_ascii_lowercase();
    name.split(|letter| !text::is_name_letter(letter)).any(|name| name.starts_with("mpi"))
}

pub(super) fn is_chosen_by(used: &Use, dialect: &impl Dialect) -> bool {
    matches!(used.flag.nvcc, "-ccbin" | "--compiler-bindir")
        && used.value.is_some_and(|value| is_wrapper(value.text) || dialect.expands_to(value, is_wrapper))
}

pub(super) fn finding(range: Range<usize>, name: &str, is_conditional: bool) -> Finding {
    let advice = "Here it brings MPI's headers and libraries. Put in its place the flags that `mpicxx -show` prints \
        or, in CMake, link `MPI::MPI_CXX`.";
    unsupported::finding(range, name, advice, is_conditional)
}
