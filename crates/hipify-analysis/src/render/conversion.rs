//! Each action as the edits that turn the file into HIP.

use std::ops::Range;

use crate::proposal::Repeated;
use crate::proposal::{Action, Proposal};
use crate::{Edit, Finding, Fix};

/// `proposals` are sorted.
pub(crate) fn conversion(text: &[u8], proposals: Vec<Proposal>) -> Vec<Finding> {
    let (mut findings, mut repeats) = (Vec::with_capacity(proposals.len()), Vec::new());
    for mut proposal in proposals {
        if let Action::Rewrite { repeated, .. } = &mut proposal.action {
            repeats.extend(repeated.take().map(|repeated| (findings.len(), repeated)));
        }
        findings.push(converted(proposal));
    }
    for (position, Repeated { operand, after_edit }) in repeats {
        let first = findings.partition_point(|finding| finding.range.start < operand.start);
        let within = (first..findings.len()).take_while(|other| findings[*other].range.start < operand.end);
        let edits = within
            .filter(|other| *other != position)
            .flat_map(|other| &findings[other].fix)
            .flat_map(|fix| &fix.edits);
        let edits = edits.filter(|edit| edit.range.start >= operand.start && edit.range.end <= operand.end);
        let copy = edited(text, operand.clone(), edits);
        findings[position].fix.iter_mut().for_each(|fix| fix.edits[after_edit].text += &copy);
    }
    findings
}

/// A repeated operand is left out.
pub(super) fn converted(proposal: Proposal) -> Finding {
    let Proposal { finding, action, pieces, group, brings_header, .. } = proposal;
    let edits = match action {
        Action::Report => return finding,
        Action::Supply => Vec::new(),
        Action::Rename(name) => vec![Edit::replace(finding.range.clone(), name)],
        Action::Rewrite { edits, .. } | Action::Replace(edits) => edits,
        Action::GuardOut { edits, .. } => edits.into(),
    };
    Finding { fix: Some(Fix { edits, pieces, group, brings_header }), ..finding }
}

/// `bytes` of the text, with edits that lie within them.
pub(super) fn edited<'e>(text: &[u8], bytes: Range<usize>, edits: impl Iterator<Item = &'e Edit>) -> String {
    let shifted = |edit: &Edit| Edit {
        range: edit.range.start - bytes.start..edit.range.end - bytes.start,
        ..edit.clone()
    };
    let mut edits: Vec<_> = edits.map(shifted).collect();
    crate::edit::sort(&mut edits);
    String::from_utf8_lossy(&crate::apply(&text[bytes], &edits)).into_owned()
}
