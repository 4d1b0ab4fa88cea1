use std::borrow::Cow;

use hipify_mapping::{IncludeTarget, Library};
use rustc_hash::FxHashSet;

use super::runtime_header;
use crate::context::{File, Report};
use crate::syntax::Include;
use crate::{Edit, Example, Finding, Rule, Severity};

pub(crate) static RULE: Rule = Rule {
    code: "include",
    severity: Severity::Info,
    summary: "A CUDA header",
    explanation: "The include becomes a path that exists in ROCm, with the library's folder. Where two CUDA headers \
        have one counterpart, the second line is removed. A header with no counterpart is an error that says what to \
        use instead. A header of the project's own with the same name is left alone.",
    example: Example::new(
        "#include <cuda_runtime.h>\n#include \"device_launch_parameters.h\"\n#include <cufft.h>\n",
        "#include <hip/hip_runtime.h>\n#include <hipfft/hipfft.h>\n",
    ),
    look_alikes: &["#include \"cuda_helpers.h\"\n#include <thrust/sort.h>\n// #include <cuda.h>\n"],
};

pub(super) fn check(file: &File, report: &mut Report) {
    // The HIP headers that are included so far, each with its `#if` arm.
    let mut included = FxHashSet::default();
    for include in file.includes().filter(|include| !file.chains.is_nvidia_only(include.range.start)) {
        let arm = file.chains.arm_at(include.range.start);
        let Some(mapping) = mapping(file, &include) else {
            included.insert((include.path, arm));
            continue;
        };
        let (cuda, rocm) = (&include.path, file.settings.rocm);
        let finding = |message| Finding {
            library: mapping.library,
            ..Finding::new(&RULE, include.range.clone(), message)
        };
        let path = match (&mapping.target, mapping.roc, mapping.since) {
            (_, Some(roc), _)
                if if mapping.library == Some(Library::Dnn) {
                    file.settings.miopen
                } else {
                    file.settings.roc
                } =>
            {
                roc
            }
            (IncludeTarget::Missing(advice), ..) => {
                report.push(
                    finding(format!("`{cuda}` has no counterpart in HIP. {advice}"))
                        .severity(Severity::Error),
                );
                continue;
            }
            (_, _, Some(since)) if since > rocm => {
                let message = format!("the counterpart of `{cuda}` needs ROCm {since}; the target is {rocm}");
                report
                    .push(Finding { needs_rocm: Some(since), ..finding(message).severity(Severity::Error) });
                continue;
            }
            (IncludeTarget::Path(path), ..) => path,
            (IncludeTarget::Unneeded, ..) => runtime_header::PATH,
        };
        let mut arms = file.chains.arms_around(include.range.start).map(Some).chain([None]);
        report.push(if arms.any(|arm| included.contains(&(Cow::Borrowed(path), arm))) {
            let line = file.whole_lines(file.span(include.directive.tokens.clone()));
            finding(format!("`{cuda}` is part of `{path}` in HIP, which is included above"))
                .edits([Edit::delete(line)])
                .mappable()
        } else {
            finding(format!("`{cuda}` is `{path}` in HIP")).replace(path).mappable()
        });
        included.insert((Cow::Owned(path.to_owned()), arm));
    }
}

/// What becomes of an include, unless it is of a file in the project.
pub(crate) fn mapping(file: &File, include: &Include) -> Option<hipify_mapping::Include> {
    let mapping = hipify_mapping::include(&include.path)?;
    file.project.resolve(file.path, &include.path, include.quoted).is_none().then_some(mapping)
}
