use super::builtin_macros::BUILTINS;
use crate::context::{File, Report};
use crate::preprocessor::{MacroKind, is_for_editors};
use crate::rules::types::unless_defined;
use crate::rules::warp::tested_around;
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "redeclared-builtin",
    severity: Severity::Info,
    summary: "An `extern` declaration of `threadIdx` or its kin",
    explanation: "nvcc lets a project repeat these declarations, which helps editors. HIP's have other types, so the fix \
        hides the project's from HIP's compiler.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nextern const uint3 threadIdx;\n",
        "#include <hip/hip_runtime.h>\n#ifndef __HIPCC__\nextern const uint3 threadIdx;\n#endif\n",
    ),
    look_alikes: &[
        "void run() { const dim3 blockDim(16, 16); }\n",
        "#ifdef __INTELLISENSE__\nextern uint3 threadIdx;\n#endif\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    if !file.mentions("extern") || !file.sees_library(hipify_mapping::Library::Runtime) {
        return;
    }
    let declared = BUILTINS.iter().flat_map(|name| file.named(name)).filter(|at| file.punct(at + 1) == b';');
    for at in declared.filter(|at| file.is_any(at - 1, &["dim3", "uint3"]) && !is_hidden(file, *at)) {
        let Some(statement) =
            file.statement_around(at).filter(|statement| file.is(statement.start, "extern"))
        else {
            continue;
        };
        let bytes = file.span(statement.start..at + 2);
        if let Some(edits) = unless_defined(file, bytes.clone(), "__HIPCC__") {
            let message =
                format!("HIP declares `{}` with another type, so its compiler must skip this", file.word(at));
            report.push_rewriting(
                Finding::new(&RULE, file.range(at), message).edits(edits).for_both_vendors(),
                bytes,
            );
        }
    }
}

fn is_hidden(file: &File, token: usize) -> bool {
    let is_compiler = |kind| matches!(kind, MacroKind::CudaCompiler | MacroKind::HipCompiler);
    is_for_editors(file, &file.chains, token) || tested_around(file, &file.chains, token).any(is_compiler)
}
