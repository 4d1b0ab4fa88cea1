use hipify_mapping::{IncludeTarget, NAMESPACES, Namespace};

use crate::context::{File, Report};
use crate::{Edit, Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "namespace",
    severity: Severity::Info,
    summary: "A namespace of one of CUDA's C++ libraries",
    explanation: "`cub` is `hipcub`, and `thrust::cuda` is `thrust::hip`; the rest of Thrust keeps its names. WMMA \
        (`nvcuda`) and libcu++ (`cuda::`) are not part of HIP, so their uses are errors: port them to rocWMMA and \
        libhipcxx, or to plain C++.",
    example: Example::new(
        "auto policy = thrust::cuda::par;\ncub::Sum add;\n",
        "auto policy = thrust::hip::par;\nhipcub::Sum add;\n",
    ),
    look_alikes: &[
        "namespace cubic { int cub = 1; }\nusing namespace cubic;\n",
        "namespace cub { int bear; }\nint b = cub::bear;\n",
        "cv::cuda::GpuMat a;\nusing namespace cv;\ncuda::GpuMat b;\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    for namespace in NAMESPACES {
        let head = namespace.cuda.split("::").next().unwrap_or_default();
        let Some(first) = file.first(head.as_bytes()).filter(|first| is_cudas(file, namespace, *first))
        else {
            continue;
        };
        let parts: Vec<_> = namespace.cuda.split("::").flat_map(|part| ["::", part]).skip(1).collect();
        for at in file.occurrences(first) {
            let last = at + parts.len() - 1;
            let is_scope = file.is(last + 1, "::")
                || parts.len() > 1
                || file.is(at - 1, "namespace")
                || file.is(at.wrapping_sub(3), "namespace") && file.punct(at - 1) == b'=';
            let is_outermost = file.qualifier(at).is_none() && !file.is_member(at);
            if !(file.follows(at, &parts) && is_scope && is_outermost && file.is_seen(at))
                || report.is_claimed(at)
                || is_overridden(file, namespace, at)
            {
                continue;
            }
            (at..=last).for_each(|token| report.claim(token));
            report.push(Finding { library: namespace.library, ..finding(file, namespace, at..last + 1) });
        }
    }
}

fn finding(file: &File, namespace: &Namespace, tokens: std::ops::Range<usize>) -> Finding {
    let cuda = namespace.cuda;
    let Some(hip) = namespace.hip else {
        let message = super::with_note(format!("`{cuda}` is not part of HIP"), Some(namespace.advice));
        return Finding::new(&RULE, file.span(tokens), message).severity(Severity::Error);
    };
    let finding = Finding::new(&RULE, file.span(tokens.clone()), format!("`{cuda}` is `{hip}` in HIP"));
    if hip.matches("::").count() != cuda.matches("::").count() {
        return finding.replace(hip).mappable();
    }
    let changed = tokens.step_by(2).zip(hip.split("::")).filter(|(at, part)| !file.is(*at, part));
    finding.edits(changed.map(|(at, part)| Edit::replace(file.range(at), part))).mappable()
}

/// Whether a longer row, such as `cuda::std` beside `cuda`, speaks of this place.
fn is_overridden(file: &File, namespace: &Namespace, at: usize) -> bool {
    NAMESPACES.iter().filter(|other| other.cuda.len() > namespace.cuda.len()).any(|other| {
        other.cuda.split("::").enumerate().all(|(index, part)| {
            file.is(at + 2 * index, part) && (index == 0 || file.is(at + 2 * index - 1, "::"))
        })
    })
}

/// A project may have a namespace of the same name, and so may libraries that are not CUDA's.
fn is_cudas(file: &File, namespace: &Namespace, first: usize) -> bool {
    let lacks_counterpart = |path: &str| {
        path.starts_with("cuda/")
            && hipify_mapping::include(path)
                .is_some_and(|include| matches!(include.target, IncludeTarget::Missing(_)))
    };
    match namespace.library {
        _ if namespace.cuda.starts_with("cuda::") => {
            namespace.cuda == "cuda::std" || file.sees_include(lacks_counterpart)
        }
        _ if namespace.cuda.contains("::") => true,
        Some(library) if file.sees_library(library) => true,
        _ => {
            !file.occurrences(first).any(|at| file.is(at - 1, "namespace") && file.punct(at + 1) == b'{')
                && !file.project.declares(file.text(first))
        }
    }
}
