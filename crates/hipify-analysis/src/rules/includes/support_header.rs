use super::placement;
use crate::context::{File, Report};
use crate::support::{self, Pieces};
use crate::{Edit, Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "support-header",
    severity: Severity::Info,
    summary: "A `hipify::` name that the support header does not hold yet",
    explanation: "The support header holds only the pieces that the project uses. When code starts to use another \
        `hipify::` name, or uses one without including the header, the fix adds what is missing.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n__device__ int lanes() { return hipify::warp_size; }\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n__device__ int lanes() { return hipify::warp_size; }\n",
    ),
    look_alikes: &["namespace hipify { int other; }\nint n = hipify::other;\n"],
};

pub(super) fn check(file: &File, report: &mut Report) {
    let mut reported = Pieces::NONE;
    for at in file.named("hipify").filter(|at| file.is(at + 1, "::") && file.is_seen(*at)) {
        let name = format!("hipify::{}", file.word(at + 2));
        if let Some(piece) = Pieces::providing(name.as_bytes()).filter(|piece| !reported.contains(*piece)) {
            reported |= piece;
            let message = format!("`{name}` comes from the support header");
            report.push(Finding::new(&RULE, file.span(at..at + 3), message).pieces(piece));
        }
    }
}

/// Drops the findings that ask only for pieces which the file already has, and returns the edits that
/// include the header if the others need it.
pub(crate) fn settle(file: &File, findings: &mut Vec<Finding>) -> Vec<Edit> {
    let header = file.project.support_path().to_string_lossy();
    let up = "../".repeat(file.path.components().count().saturating_sub(1));
    let (mut is_included, mut present) = (false, Pieces::NONE);
    for include in file.includes().filter(|include| include.path.rsplit('/').next() == Some(&header)) {
        let resolved = file.project.resolve(file.path, &include.path, include.quoted);
        // A conversion of a folder above or below the root wrote a header of its own, which this one cannot grow.
        if include.path.matches("../").count() > up.matches("../").count() {
            present = Pieces::ALL;
        } else {
            is_included |=
                resolved.is_none_or(|index| file.project.path(index) == file.project.support_path());
            present |= resolved.and_then(|index| file.project.source(index).support).unwrap_or_default();
        }
    }
    if findings.iter().any(|finding| finding.fix.as_ref().is_some_and(|fix| !fix.pieces.is_empty())) {
        present |= support::inline_blocks(file.bytes).unwrap_or_default().1;
    }
    findings.retain(|finding| {
        finding.fix.as_ref().is_none_or(|fix| !fix.edits.is_empty() || !present.contains(fix.pieces))
    });
    if is_included {
        return Vec::new();
    }
    let needs =
        findings.iter().filter(|finding| finding.fix.as_ref().is_some_and(|fix| !fix.pieces.is_empty()));
    // A macro needs nothing until it is expanded.
    let first_code = file.start(file.code().start);
    let mut needs = needs.map(|finding| finding.range.start.max(first_code));
    let Some(first) = needs.next() else { return Vec::new() };
    let place = placement::below_includes(file, first, needs.next_back().unwrap_or(first));
    let mut lines = vec![format!("#include \"{up}{header}\"")];
    if file.keeps_cuda_spelling() {
        lines.insert(0, super::IF_AMD.into());
        lines.push("#endif".into());
    }
    // A piece that extends a library needs the header again below that library's.
    let extending = findings
        .iter()
        .filter(|finding| finding.fix.as_ref().is_some_and(|fix| fix.pieces.extends_a_library()));
    let mut later: Vec<_> = extending.map(|finding| finding.range.start).collect();
    let includes: Vec<_> = file.includes().map(|include| include.range.start).collect();
    later.dedup_by_key(|need| includes.partition_point(|include| include < need));
    let later = later.into_iter().map(|need| placement::below_includes(file, need, need));
    let mut places: Vec<_> = [place].into_iter().chain(later.filter(|other| *other > place)).collect();
    places.dedup();
    places.into_iter().map(|place| placement::line(file, place, &lines.join(file.line_end()))).collect()
}
