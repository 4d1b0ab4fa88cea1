//! Projects that keep CUDA's spelling for both vendors, through the generated header or a shim of their own.

mod needs_edit;
mod shim_gap;

use crate::context::File;
use crate::finding::Suits;
use crate::{Finding, Mode, Severity};

pub(super) static RULES: super::Registry =
    &[(&shim_gap::RULE, shim_gap::check), (&needs_edit::RULE, |_, _| {})];

/// Keeps the fixes that suit both vendors, and turns the others into what is left for the header, the shim
/// or a person.
pub(super) fn adapt(file: &File, findings: Vec<Finding>) -> Vec<Finding> {
    let has_generated_header = file.settings.mode == Mode::Header;
    let adapt = |finding: Finding| {
        let Some(fix) = &finding.fix else { return Some(finding) };
        match fix.suits {
            Suits::BothVendors => {
                Some(Finding { severity: finding.severity.max(Severity::Warning), ..finding })
            }
            _ if has_generated_header && (fix.suits == Suits::Mappable || fix.edits.is_empty()) => None,
            // The support header's include gets a guard.
            _ if fix.edits.is_empty() => Some(finding),
            Suits::Mappable => shim_gap::instead_of(file, finding),
            Suits::HipOnly => Some(needs_edit::instead_of(file, finding)),
        }
    };
    findings.into_iter().filter_map(adapt).collect()
}
