use hipify_mapping::Status;

use crate::index::Key;
use crate::port::File;
use crate::proposal::{Proposal, Specificity};
use crate::semantic::Declaration;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "name-clash",
    severity: Severity::Error,
    summary: "A CUDA name whose HIP name the project uses for something of its own",
    explanation: "A plain rename would silently refer to the project's own function or variable. Where that is local or \
        a member, the fix writes `::` before the HIP name. Where it is global, rename it first.",
    example: Example::new(
        "#include <cuda_runtime.h>\nbool ok(int e) { int hipSuccess = 3; return e == cudaSuccess; }\n",
        "#include <hip/hip_runtime.h>\nbool ok(int e) { int hipSuccess = 3; return e == ::hipSuccess; }\n",
    ),
    look_alikes: &[
        "struct Counts { int hipFree; };\nvoid drop(void* p) { cudaFree(p); hipFree(p); }\n",
        "#ifndef __HIP__\n#define hipFree cudaFree\n#endif\nvoid drop(void* p) { cudaFree(p); }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for (word, entry, status) in file.listed_names() {
        let Status::Renamed(hip) = status else { continue };
        let is_written = file.mentions(hip) || file.index.has_api_key(Key::declared(hip.as_bytes()));
        if !is_written || !file.may_declare(hip) {
            continue;
        }
        let is_always_global = |it: &Declaration| {
            let is_own_macro = it.is_macro() && it.name.is_in_own_file();
            it.is_global() && !it.is_fallback() && !it.name.is_conditional() && !is_own_macro
        };
        let global = file.non_local_declarations(hip).into_iter().find(is_always_global);
        for name in file.name_uses(word) {
            let proposal = |message| {
                Proposal::new(&RULE, name.bytes(), message).entry(entry).specificity(Specificity::Scope)
            };
            if let Some(global) = global {
                let message =
                    format!("`{name}` is `{hip}` in HIP, which the project declares too; rename that first");
                proposals.push(
                    proposal(message).because(Some(format!("`{hip}` is declared {}.", global.place()))),
                );
            } else if name.would_be_shadowed_as(hip) {
                let message = format!("`{name}` is `::{hip}` here, since the project has a `{hip}` too");
                proposals.push(proposal(message).severity(Severity::Info).rename(format!("::{hip}")));
            }
        }
    }
}
