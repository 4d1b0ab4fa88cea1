//! The names and headers that only some ROCm releases have.

use std::collections::BTreeMap;

use hipify_analysis::{Input, Requirement};
use serde::Serialize;

use crate::Lines;

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Need {
    name: String,
    is_in: Vec<bool>,
    may_be_older: bool,
}

/// The lines of each need in one file.
pub fn needs(text: &[u8], input: &Input) -> BTreeMap<Need, Vec<usize>> {
    let lines = std::cell::LazyCell::new(|| Lines::new(text));
    let mut needs = BTreeMap::<_, Vec<_>>::new();
    // A file that is refused never gets here.
    for (offset, requirement) in hipify_analysis::requirements(text, input).unwrap_or_default() {
        let Requirement { name, is_in, may_be_older } = requirement;
        needs.entry(Need { name, is_in, may_be_older }).or_default().push(lines.position(offset).line);
    }
    needs.values_mut().for_each(Vec::dedup);
    needs
}
