use crate::context::{File, Report};
use crate::{Edit, Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "surface-call",
    severity: Severity::Info,
    summary: "A form of surface access that HIP lacks",
    explanation: "HIP's surface functions take no boundary mode. An access in range does the same in every mode, and \
        one that traps in CUDA is a fault already, so `cudaBoundaryModeTrap` is dropped; so is `cudaBoundaryModeZero`, \
        which is HIP's default. Clamping is an error, as is a read that returns its value: pass a pointer.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n__device__ void put(hipSurfaceObject_t s) { surf2Dwrite(1.f, s, 0, 0, cudaBoundaryModeTrap); }\n",
        "#include <hip/hip_runtime.h>\n__device__ void put(hipSurfaceObject_t s) { surf2Dwrite(1.f, s, 0, 0); }\n",
    ),
    look_alikes: &[
        "__device__ void get(float* v, cudaSurfaceObject_t s) { surf2Dread(v, s, 0, 0); surf2Dread<float>(v, s, 0, 0); }\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    for (word, first) in file.words().filter(|(word, _)| {
        word.starts_with(b"surf") && (word.ends_with(b"read") || word.ends_with(b"write"))
    }) {
        let coordinates = match word[4..] {
            [count @ b'1'..=b'3', b'D', ..] => usize::from(count - b'0'),
            [b'C', b'u', b'b', b'e', ..] => 3,
            _ => continue,
        } + usize::from(file.word(first).contains("Layered"));
        for (at, call) in file.uses_from(first).filter_map(|at| Some((at, file.call(at)?))) {
            let (mode, error) = (call.close - 1, |message: &str| {
                Finding::new(&RULE, file.range(at), message).severity(Severity::Error)
            });
            let has_mode = file.word(mode).contains("BoundaryMode") && file.punct(mode - 1) == b',';
            if call.arguments.len() - usize::from(has_mode) == coordinates + 1 {
                report.push(error(
                    "HIP has no surface read that returns its value; pass a pointer as the first argument",
                ));
            } else if has_mode && file.word(mode).ends_with("Clamp") {
                report.push(error("HIP's surfaces do not clamp; clamp the coordinates yourself"));
            } else if has_mode && file.word(mode).starts_with("cuda") {
                report.claim(mode);
                let finding =
                    Finding::new(&RULE, file.range(mode), "HIP's surface functions take no boundary mode");
                report.push(finding.edits([Edit::delete(file.start(mode - 1)..file.end(mode))]));
            }
        }
    }
}
