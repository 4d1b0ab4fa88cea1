//! Where rules put their findings.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::Finding;

#[derive(Default)]
pub(crate) struct Report {
    findings: Vec<Finding>,
    claimed: FxHashSet<usize>,
    /// Bytes that a fix removes or rewrites whole, and the index of its finding.
    rewritten: Vec<(Range<usize>, usize)>,
}

impl Report {
    pub fn push(&mut self, finding: Finding) {
        self.findings.push(finding);
    }

    /// Pushes a finding whose fix disposes of `bytes`, so that nothing else in them is reported.
    pub fn push_rewriting(&mut self, finding: Finding, bytes: Range<usize>) {
        self.rewritten.push((bytes, self.findings.len()));
        self.push(finding);
    }

    /// Keeps the rules on names, which run last, away from a token that this rule deals with.
    pub fn claim(&mut self, token: usize) {
        self.claimed.insert(token);
    }

    pub fn is_claimed(&self, token: usize) -> bool {
        self.claimed.contains(&token)
    }

    pub fn finish(mut self) -> Vec<Finding> {
        self.rewritten.sort_by_key(|(bytes, _)| bytes.start);
        let mut index = 0;
        self.findings.retain(|finding| {
            let start = finding.range.start;
            let around =
                self.rewritten[..self.rewritten.partition_point(|(bytes, _)| bytes.start <= start)].last();
            index += 1;
            around.is_none_or(|(bytes, owner)| *owner == index - 1 || !bytes.contains(&start))
        });
        self.findings
    }
}

impl Extend<Finding> for Report {
    fn extend<T: IntoIterator<Item = Finding>>(&mut self, findings: T) {
        self.findings.extend(findings);
    }
}
