//! Decides which proposals stand. The result does not depend on the order in which they were made.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use crate::Severity;
use crate::proposal::{Action, Proposal, Specificity};

/// Sorts by position, and then by all else that tells two proposals apart.
pub(crate) fn sort(proposals: &mut [Proposal]) {
    let place = |it: &Proposal| (it.finding.range.start, Reverse(it.finding.range.end), it.finding.rule.code);
    proposals.sort_by(|a, b| place(a).cmp(&place(b)).then_with(|| a.finding.message.cmp(&b.finding.message)));
}

/// The sorted `proposals` that stand, whose edits do not overlap. `is_off` says of each whether the user turned it off.
pub(crate) fn resolve(mut proposals: Vec<Proposal>, is_off: &[bool]) -> Vec<Proposal> {
    let mut verdicts = verdicts(&proposals, is_off).into_iter();
    proposals.retain_mut(|proposal| {
        let verdict = verdicts.next();
        if verdict == Some(Verdict::Collides) {
            proposal.finding.message += "; another fix changes the same code, so convert again";
            proposal.finding.severity = proposal.finding.severity.max(Severity::Warning);
            proposal.action = Action::Report;
        }
        verdict != Some(Verdict::Dropped)
    });
    share_common_bytes(&mut proposals);
    proposals
}

/// Where the errors are that would stand if the user had turned nothing off.
pub(crate) fn standing_errors(proposals: &mut [Proposal]) -> BTreeSet<usize> {
    sort(proposals);
    let verdicts = verdicts(proposals, &vec![false; proposals.len()]);
    let standing = proposals.iter().zip(verdicts).filter(|(_, verdict)| *verdict != Verdict::Dropped);
    let errors =
        standing.map(|(proposal, _)| &proposal.finding).filter(|finding| finding.severity == Severity::Error);
    errors.map(|finding| finding.range.start).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Stands,
    Dropped,
    /// Its edits overlap those of another proposal.
    Collides,
}

fn verdicts(proposals: &[Proposal], is_off: &[bool]) -> Vec<Verdict> {
    let mut verdicts: Vec<_> =
        is_off.iter().map(|is_off| if *is_off { Verdict::Dropped } else { Verdict::Stands }).collect();
    keep_most_specific(proposals, &mut verdicts);
    keep_outermost(proposals, &mut verdicts);
    verdicts
}

/// An action that is turned off gives way to the next. A report that is turned off keeps its subject: the user has
/// accepted the code as it is, and a less specific action on it would be wrong.
fn keep_most_specific(proposals: &[Proposal], verdicts: &mut [Verdict]) {
    let competes =
        |position: &usize| verdicts[*position] == Verdict::Stands || proposals[*position].is_report();
    let subject = |position: usize| {
        proposals[position].subject.clone().map(|(bytes, specificity)| (bytes, specificity, position))
    };
    let mut subjects: Vec<_> = (0..proposals.len()).filter(competes).filter_map(subject).collect();
    subjects.sort_by_key(|(bytes, specificity, _)| (bytes.start, Reverse(*specificity)));
    let mut holder: Option<(usize, Specificity, usize)> = None;
    for (bytes, specificity, position) in subjects {
        match holder.filter(|(end, ..)| bytes.start < *end) {
            Some((_, held, _)) if held >= specificity => verdicts[position] = Verdict::Dropped,
            beaten => {
                beaten.into_iter().for_each(|(.., position)| verdicts[position] = Verdict::Dropped);
                holder = Some((bytes.end, specificity, position));
            }
        }
    }
}

/// Bytes that a proposal is about.
struct Extent {
    bytes: Range<usize>,
    owner: usize,
    is_edit: bool,
    /// Nothing else in these bytes is reported.
    is_exclusive: bool,
}

/// Drops what lies in bytes that another proposal disposes of, and finds edits that overlap.
fn keep_outermost(proposals: &[Proposal], verdicts: &mut [Verdict]) {
    let mut extents = Vec::with_capacity(proposals.len());
    for (owner, proposal) in
        proposals.iter().enumerate().filter(|(owner, _)| verdicts[*owner] == Verdict::Stands)
    {
        let mut add = |bytes: &Range<usize>, is_edit, is_exclusive| {
            extents.push(Extent { bytes: bytes.clone(), owner, is_edit, is_exclusive })
        };
        proposal
            .action
            .edits()
            .iter()
            .for_each(|edit| add(&edit.range, true, matches!(proposal.action, Action::Replace(_))));
        match &proposal.action {
            Action::Report | Action::Supply => add(&proposal.finding.range, false, false),
            Action::Rename(_) => add(&proposal.finding.range, true, false),
            Action::GuardOut { bytes, .. } => add(bytes, false, true),
            Action::Rewrite { .. } | Action::Replace(_) => {}
        }
    }
    extents.sort_by_key(|it| (it.bytes.start, !it.bytes.is_empty(), Reverse(it.bytes.end), !it.is_exclusive));
    let (mut exclusive_end, mut edited_end) = (0, 0);
    for Extent { bytes, owner, is_edit, is_exclusive } in extents {
        if bytes.start < exclusive_end && bytes.end <= exclusive_end {
            verdicts[owner] = Verdict::Dropped;
        } else if is_edit && !is_exclusive && bytes.start < edited_end && verdicts[owner] == Verdict::Stands {
            verdicts[owner] = Verdict::Collides;
        } else if verdicts[owner] == Verdict::Stands {
            exclusive_end = if is_exclusive { bytes.end } else { exclusive_end };
            edited_end = if is_edit { bytes.end } else { edited_end };
        }
    }
}

/// Two deletions in a build file may both take the blanks between them.
fn share_common_bytes(proposals: &mut [Proposal]) {
    let edits = proposals
        .iter_mut()
        .flat_map(|it| if let Action::Replace(edits) = &mut it.action { &mut edits[..] } else { &mut [] });
    let mut edits: Vec<_> = edits.collect();
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let mut covered = 0;
    for edit in edits {
        edit.range = edit.range.start.max(covered)..edit.range.end.max(covered);
        covered = edit.range.end;
    }
}
