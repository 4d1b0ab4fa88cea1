use hipify_mapping::Library;

use crate::fixes::guard;
use crate::port::File;
use crate::port::thread_index::BUILT_IN_INDICES;
use crate::preprocessor::MacroKind;
use crate::proposal::Proposal;
use crate::semantic::Span;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "redeclared-builtin",
    severity: Severity::Info,
    summary: "An `extern` declaration of `threadIdx` or its kin",
    explanation: "nvcc lets a project repeat these declarations, which helps editors. HIP's have other types, so the fix \
        hides the project's from HIP's compiler.",
    example: Example::new(
        "#include <cuda_runtime.h>\nextern const uint3 threadIdx;\n",
        "#include <hip/hip_runtime.h>\n#ifndef __HIPCC__\nextern const uint3 threadIdx;\n#endif\n",
    ),
    look_alikes: &[
        "void run() { const dim3 blockDim(16, 16); }\n",
        "#ifdef __INTELLISENSE__\nextern uint3 threadIdx;\n#endif\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    if !file.mentions("extern") || !file.sees_library(Library::Runtime) {
        return;
    }
    let declarations = BUILT_IN_INDICES.iter().flat_map(|name| file.non_local_declarations(name));
    for declaration in declarations.filter(|it| it.name.is_in_own_file() && it.has_specifier("extern")) {
        let name = declaration.name;
        let is_hidden = name.is_for_editors() || name.tested_around().any(MacroKind::is_gpu_compiler);
        let Some(bytes) = declaration.statement().filter(|_| !is_hidden).map(Span::bytes) else { continue };
        let message = format!("HIP declares `{name}` with another type, so its compiler must skip this");
        let edits = guard::unless_defined(file, bytes.clone(), "__HIPCC__");
        proposals
            .extend(edits.map(|edits| Proposal::new(&RULE, name.bytes(), message).guard_out(bytes, edits)));
    }
}
