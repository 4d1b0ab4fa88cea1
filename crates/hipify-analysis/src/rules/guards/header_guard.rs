use super::condition;
use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity};

pub(crate) static RULE: Rule = Rule {
    code: "header-guard",
    severity: Severity::Info,
    summary: "A test of whether one of CUDA's headers was included",
    explanation: "Helper headers often test the include guard of a CUDA header to offer code for that library. HIP's \
        headers have other guards, so the code would silently vanish.",
    example: Example::new(
        "#ifdef _CUFFT_H_\nvoid check(int);\n#endif\n",
        "#ifdef HIPFFT_H_\nvoid check(int);\n#endif\n",
    )
    .in_file("example.h"),
    look_alikes: &["#ifndef __VECTOR_TYPES_H__\n#define __VECTOR_TYPES_H__\nstruct vec;\n#endif\n"],
};

pub(super) fn check(file: &File, report: &mut Report) {
    for at in file.chains.arms.iter().flat_map(|arm| arm.opener.operands()) {
        let Some(hip) = hipify_mapping::include_guard(file.text(at)) else { continue };
        report.claim(at);
        let is_handled = condition::chain_testing(file, at).is_none_or(|chain| chain.knows_hip)
            || file.directive_of(at).is_some_and(|directive| directive.operands().any(|at| file.is(at, hip)));
        if !is_handled && !condition::is_defined_by_project(file, at) {
            let finding = Finding::new(
                &RULE,
                file.range(at),
                format!("HIP's header defines `{hip}`, not `{}`", file.word(at)),
            );
            report.push(if file.settings.mode == crate::Mode::Header {
                finding.replace(hip).mappable()
            } else {
                condition::retarget(file, finding, at, hip)
            });
        }
    }
}
