use crate::context::File;
use crate::{Example, Finding, Mode, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "needs-edit",
    severity: Severity::Warning,
    summary: "Something that a header cannot map, in a project that keeps CUDA's spelling",
    explanation: "`convert` would mend this with an edit that suits HIP alone. Where NVIDIA builds share the source, make \
        the edit by hand under `#ifdef __HIP_PLATFORM_AMD__`; the message shows it.",
    example: Example::new("void f(CUdeviceptr base) { use(base + 4); }\n", "")
        .with(|settings| settings.mode = Mode::Header),
    look_alikes: &["void f(cudaEvent_t* e) { cudaEventCreate(e, cudaEventDisableTiming); }\n"],
};

pub(super) fn instead_of(file: &File, finding: Finding) -> Finding {
    const LONGEST_SHOWN: usize = 120;
    let mut edits = finding.fix.iter().flat_map(|fix| &fix.edits).cloned().collect::<Vec<_>>();
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let start = edits.iter().map(|edit| edit.range.start).fold(finding.range.start, usize::min);
    let end = edits.iter().map(|edit| edit.range.end).fold(finding.range.end, usize::max);
    let advice = if end - start > LONGEST_SHOWN {
        "AMD builds need another form here".to_owned()
    } else {
        edits.iter_mut().for_each(|edit| edit.range = edit.range.start - start..edit.range.end - start);
        let fixed = crate::apply(&file.bytes[start..end], &edits);
        format!(
            "AMD builds need `{}` here",
            String::from_utf8_lossy(&fixed).split_whitespace().collect::<Vec<_>>().join(" ")
        )
    };
    let message = format!("{}. {advice}", finding.message.trim_end_matches('.'));
    Finding { rule: &RULE, severity: RULE.severity, message, fix: None, ..finding }
}
