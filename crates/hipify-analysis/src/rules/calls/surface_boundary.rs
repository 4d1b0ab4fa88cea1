use crate::port::File;
use crate::proposal::{Proposal, Specificity};
use crate::{Edit, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "surface-call",
    severity: Severity::Info,
    summary: "A form of surface access that HIP lacks",
    explanation: "HIP's surface functions take no boundary mode. An access in range does the same in every mode, and \
        one that traps in CUDA is a fault already, so `cudaBoundaryModeTrap` is dropped; so is `cudaBoundaryModeZero`, \
        which is HIP's default. Clamping is an error, as is a read that returns its value: pass a pointer.",
    example: Example::new(
        "#include <cuda_runtime.h>\n\
         __device__ void put(cudaSurfaceObject_t s) { surf2Dwrite(1.f, s, 0, 0, cudaBoundaryModeTrap); }\n",
        "#include <hip/hip_runtime.h>\n\
         __device__ void put(hipSurfaceObject_t s) { surf2Dwrite(1.f, s, 0, 0); }\n",
    ),
    look_alikes: &[
        "__device__ void get(float* v, cudaSurfaceObject_t s) { surf2Dread(v, s, 0, 0); surf2Dread<float>(v, s, 0, 0); }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for word in
        file.words(|word| word.starts_with(b"surf") && (word.ends_with(b"read") || word.ends_with(b"write")))
    {
        let Some(coordinates) = coordinates(word.text()) else { continue };
        for (name, call) in file.calls_of(word.text()) {
            let arguments = call.arguments();
            let error = |message| Proposal::new(&RULE, name.bytes(), message).severity(Severity::Error);
            let mode =
                arguments.last().and_then(|it| it.as_name()).filter(|it| it.text().contains("BoundaryMode"));
            proposals.push(match (mode, &arguments[..]) {
                _ if arguments.len() - usize::from(mode.is_some()) == coordinates + 1 => error(
                    "HIP has no surface read that returns its value; pass a pointer as the first argument",
                ),
                (Some(mode), _) if mode.text().ends_with("Clamp") => {
                    error("HIP's surfaces do not clamp; clamp the coordinates yourself")
                }
                (Some(mode), [.., before, last]) if mode.starts_with("cuda") => {
                    Proposal::new(&RULE, mode.bytes(), "HIP's surface functions take no boundary mode")
                        .specificity(Specificity::Construct)
                        .rewrite([Edit::delete(before.bytes().end..last.bytes().end)])
                }
                _ => continue,
            });
        }
    }
}

fn coordinates(function: &str) -> Option<usize> {
    let dimensions = match function.strip_prefix("surf")?.as_bytes() {
        [count @ b'1'..=b'3', b'D', ..] => usize::from(count - b'0'),
        [b'C', b'u', b'b', b'e', ..] => 3,
        _ => return None,
    };
    Some(dimensions + usize::from(function.contains("Layered")))
}
