use crate::port::File;
use crate::preprocessor::MacroKind;
use crate::proposal::{Proposal, Specificity};
use crate::support::Pieces;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "unknown-name",
    severity: Severity::Error,
    summary: "A name that looks like CUDA's but is not in the tables",
    explanation: "The name follows the naming scheme of a CUDA library and no file of the project declares it, so it \
        is probably newer than the mapping data. If HIP has an equivalent, add it to `[mappings]` in `hipify.toml`. \
        It is only a warning where the file includes a header that is not in the project, which may declare it.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nvoid f(void* p) { cudaMemDefragmentAsync(p); }\n",
        "",
    ),
    look_alikes: &[
        "static int cudaMallocRetries(int n);\nint f() { return cudaMallocRetries(1); }\n",
        "void f() { cudaMyHelper(); CUDA_CHECK(1); }\n",
        "void f() { int cudaDeviceCount = 0; cudaDeviceCount++; }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for word in file.api_words().filter(|word| word.entry.is_none()) {
        let name = word.first.text();
        let Some(library) = hipify_mapping::naming_scheme(name.as_bytes()) else { continue };
        let is_explained = hipify_mapping::family(name.as_bytes()).is_some()
            || Pieces::providing(name.as_bytes()).is_some()
            || word.first.macro_kind() != MacroKind::Other
            || file.settings.mappings.contains_key(name)
            || file.index.build_defines(name)
            || file.is_declared_anywhere(name)
            || file.may_declare(name)
            || file.all_occurrences(name).any(|occurrence| !occurrence.is_code());
        if is_explained {
            continue;
        }
        let severity = if file.has_unknown_headers() { Severity::Warning } else { Severity::Error };
        let message =
            format!("`{name}` looks like a name of {}, but is not in the mapping data", library.cuda_name());
        proposals.extend(file.compiled_name_uses(word).map(|name| {
            Proposal::new(&RULE, name.bytes(), &message)
                .severity(severity)
                .library(library)
                .specificity(Specificity::Name)
        }));
    }
}
