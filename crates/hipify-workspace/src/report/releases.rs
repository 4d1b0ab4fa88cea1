//! The names and headers that only some ROCm releases have.

use std::collections::BTreeMap;

use hipify_mapping::{Release, Status};
use serde::Serialize;

use crate::{Analyzed, Lines};

/// A name or a header, as the code spells it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Need {
    name: String,
    /// For each of [`Release::all`], whether it has what the name stands for.
    is_in: Vec<bool>,
    /// The first of those is only the first that is known to have it.
    may_be_older: bool,
}

/// The lines of each need in one file. What all releases have, or none, decides nothing and is left out.
pub fn needs(analyzed: &Analyzed) -> BTreeMap<Need, Vec<usize>> {
    let lines = std::cell::LazyCell::new(|| Lines::new(analyzed.text));
    let mut needs = BTreeMap::<_, Vec<_>>::new();
    for finding in &analyzed.analysis.findings {
        let name = String::from_utf8_lossy(&analyzed.text[finding.range.clone()]);
        let since = hipify_mapping::include(&name).and_then(|header| header.since);
        let is_supplied = finding.fix.as_ref().is_some_and(|fix| !fix.pieces.is_empty());
        let is_in = |release: &Release| match finding.entry.filter(|_| !is_supplied) {
            Some(entry) => {
                matches!(entry.status(release.rocm), Status::Same | Status::Renamed(_) | Status::Rewrite(_))
            }
            None => since.or(finding.needs_rocm).is_none_or(|since| since <= release.rocm),
        };
        if Release::all().iter().any(is_in) && !Release::all().iter().all(is_in) {
            let may_be_older = finding.entry.is_some_and(|entry| entry.added_by);
            let need =
                Need { name: name.into(), is_in: Release::all().iter().map(is_in).collect(), may_be_older };
            needs.entry(need).or_default().push(lines.position(finding.range.start).line);
        }
    }
    needs.values_mut().for_each(Vec::dedup);
    needs
}
