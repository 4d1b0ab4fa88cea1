//! The counts of a closing summary.

use std::iter::Sum;

use hipify_analysis::{Finding, Severity};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub files: usize,
    /// Findings that a conversion fixes, of any severity.
    pub fixable: usize,
    pub files_with_fixes: usize,
    /// Errors that are left for a person.
    pub errors: usize,
    /// Warnings that are left for a person.
    pub warnings: usize,
}

impl Tally {
    pub fn of_file(findings: &[Finding]) -> Self {
        let fixable = findings.iter().filter(|finding| finding.fix.is_some()).count();
        let left = |severity| findings.iter().filter(|f| f.fix.is_none() && f.severity == severity).count();
        Self {
            files: 1,
            fixable,
            files_with_fixes: usize::from(fixable > 0),
            errors: left(Severity::Error),
            warnings: left(Severity::Warning),
        }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |a, b| Self {
            files: a.files + b.files,
            fixable: a.fixable + b.fixable,
            files_with_fixes: a.files_with_fixes + b.files_with_fixes,
            errors: a.errors + b.errors,
            warnings: a.warnings + b.warnings,
        })
    }
}
