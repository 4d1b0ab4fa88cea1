//! Each action for a project that keeps CUDA's spelling, through the generated headers or a shim of its own: edits that
//! suit both vendors, or what is left for the header, the shim or a person.

use std::path::Path;

use super::conversion::converted;
use super::needs_edit;
use crate::fixes::{IF_AMD, placement};
use crate::port::File;
use crate::proposal::{Action, Mapping, OneSource, Proposal};
use crate::rules::one_source::shim_gap;
use crate::support::Pieces;
use crate::{Construct, Edit, Finding, Mode, Rank, Severity};

pub(crate) fn one_source(file: &File, proposals: Vec<Proposal>) -> Vec<Finding> {
    let shim = file.shim().filter(|_| file.settings.mode != Mode::Header);
    proposals.into_iter().filter_map(|proposal| rendered(file, shim, proposal)).collect()
}

fn rendered(file: &File, shim: Option<&Path>, mut proposal: Proposal) -> Option<Finding> {
    let is_edit = !matches!(proposal.action, Action::Report | Action::Supply);
    match (std::mem::replace(&mut proposal.one_source, OneSource::Nothing), shim) {
        (OneSource::Nothing, _) | (OneSource::Header(_), None) => None,
        (OneSource::Report(severity, message), _) => Some(Finding { severity, message, ..proposal.finding }),
        (OneSource::OtherEdits(edits) | OneSource::Header(Mapping::Guard { edits, .. }), _) => {
            Some(with_shared_edits(Proposal { pieces: Pieces::NONE, ..proposal }.rewrite(edits)))
        }
        (OneSource::SameEdits, _) => Some(with_shared_edits(proposal)),
        // The generated header includes the support header.
        (OneSource::ByHand, None) if matches!(proposal.action, Action::Supply) => None,
        _ if !is_edit => Some(converted(proposal)),
        (OneSource::Header(Mapping::RuntimeHeader), _) => None,
        (OneSource::Header(Mapping::Forward { hip, is_repeat }), _) => {
            guarded_include(file, proposal.finding, Some(&*hip).filter(|_| !is_repeat))
        }
        (OneSource::Header(Mapping::Macro), Some(shim)) if let Some(entry) = proposal.finding.entry => {
            let message = format!(
                "the shim {} lacks `{}`; the fix there, or `convert`, adds the line",
                shim.display(),
                entry.cuda
            );
            let (rule, construct) = (&shim_gap::RULE, Construct::Other);
            (shim != file.path).then_some(Finding {
                rule,
                severity: rule.severity,
                message,
                construct,
                ..proposal.finding
            })
        }
        (OneSource::Header(_) | OneSource::ByHand, _) => Some(needs_edit::instead_of(file, proposal)),
    }
}

/// No build for AMD is right until such an edit is made.
fn with_shared_edits(proposal: Proposal) -> Finding {
    let severity = proposal.finding.severity.max(Severity::Warning);
    converted(proposal.severity(severity))
}

/// Puts a CUDA include under a test for NVIDIA, with `hip` in the other branch.
fn guarded_include(file: &File, finding: Finding, hip: Option<&str>) -> Option<Finding> {
    let directive = file.directive_at(finding.range.start)?;
    let opener = match hip {
        Some(path) => format!("{IF_AMD}\n#include <{path}>\n#else\n"),
        None => "#if !defined(__HIP__) && !defined(__HIP_PLATFORM_AMD__)\n".into(),
    };
    let edits = [
        Edit::insert(file.line_start(directive.start), opener.replace('\n', file.line_end())),
        placement::line(file, directive.end, "#endif").ranked(Rank::RegionEnd),
    ];
    Some(
        Finding::new(&shim_gap::RULE, finding.range, "AMD builds see this include of a CUDA header")
            .edits(edits),
    )
}
