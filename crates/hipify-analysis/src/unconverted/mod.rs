//! Files that hipify-ls does not convert. They are searched for CUDA, so that a clean check means a whole port.

mod language;
mod submodule;

use std::path::Path;

use crate::index::Index;
use crate::{Finding, Rule};
pub use submodule::submodules;

pub(crate) static RULES: &[&Rule] = &[&language::RULE, &submodule::RULE];

/// `name` is a file name in small letters.
pub(crate) fn is_known(name: &str) -> bool {
    name == submodule::LIST || language::of(name).is_some()
}

pub(crate) fn check(text: &[u8], path: &Path, index: &Index) -> Vec<Finding> {
    if path.ends_with(submodule::LIST) {
        submodule::check(text, path, index)
    } else {
        Vec::from_iter(language::check(text, path, index))
    }
}

/// Each line without its end, and where it starts.
fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    text.split(|byte| matches!(byte, b'\n' | b'\r'))
        .scan(0, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)))
}
