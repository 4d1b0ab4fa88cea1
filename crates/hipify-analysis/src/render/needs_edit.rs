use super::conversion::{conversion, edited};
use crate::port::File;
use crate::proposal::Proposal;
use crate::{Construct, Example, Finding, Mode, Rule, Severity};

pub(crate) static RULE: Rule = Rule {
    code: "needs-edit",
    severity: Severity::Warning,
    summary: "Something that a header cannot map, in a project that keeps CUDA's spelling",
    explanation: "`convert` would mend this with an edit that suits HIP alone. Where NVIDIA builds share the source, make \
        the edit by hand under `#ifdef __HIP_PLATFORM_AMD__`; the message shows it.",
    example: Example::new("#include <cuda.h>\nCUdeviceptr next(CUdeviceptr base) { return base + 4; }\n", "")
        .with(|settings| settings.mode = Mode::Header),
    look_alikes: &["void f(cudaEvent_t* e) { cudaEventCreate(e, cudaEventDisableTiming); }\n"],
};

/// Shows the edit that a conversion would make.
pub(super) fn instead_of(file: &File, proposal: Proposal) -> Finding {
    const LONGEST_SHOWN: usize = 120;
    let mut finding = conversion(file.text(), vec![proposal]).remove(0);
    let edits = finding.fix.take().unwrap_or_default().edits;
    let start = edits.iter().map(|edit| edit.range.start).fold(finding.range.start, usize::min);
    let end = edits.iter().map(|edit| edit.range.end).fold(finding.range.end, usize::max);
    let advice = if end - start > LONGEST_SHOWN {
        "AMD builds need another form here".to_owned()
    } else {
        let fixed = edited(file.text(), start..end, edits.iter());
        format!("AMD builds need `{}` here", fixed.split_whitespace().collect::<Vec<_>>().join(" "))
    };
    let message = format!("{}. {advice}", finding.message.trim_end_matches('.'));
    Finding { rule: &RULE, severity: RULE.severity, message, construct: Construct::Other, ..finding }
}
