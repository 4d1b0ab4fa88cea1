use crate::context::{File, Report};
use crate::preprocessor::{MacroKind, macro_kind};
use crate::support::Pieces;
use crate::{Example, Finding, Rule, Severity};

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

pub(super) fn check(file: &File, report: &mut Report) {
    for word in file.cuda_words.iter().filter(|word| word.entry.is_none()) {
        let name = file.word(word.first);
        let Some(library) = hipify_mapping::naming_scheme(name.as_bytes()) else { continue };
        let is_explained = hipify_mapping::family(name.as_bytes()).is_some()
            || Pieces::providing(name.as_bytes()).is_some()
            || macro_kind(name) != MacroKind::Other
            || file.settings.mappings.contains_key(name)
            || file.project.build_defines(name.as_bytes())
            || file.is_declared_anywhere(word.first)
            || file.occurrences(word.first).any(|at| {
                file.type_before(at).is_some() && file.punct(at + 1) != b'('
                    || file.is_any(at - 1, &["int", "bool", "unsigned", "size_t", "typename", "class"])
                    || !file.is_compiled_text(at)
            });
        if is_explained {
            continue;
        }
        let severity = if file.has_unknown_headers() { Severity::Warning } else { Severity::Error };
        let message =
            format!("`{name}` looks like a name of {}, but is not in the mapping data", library.cuda_name());
        for at in super::compiled(file, report, word.first).collect::<Vec<_>>() {
            let finding = Finding::new(&RULE, file.range(at), &message).severity(severity);
            report.push(Finding { library: Some(library), ..finding });
        }
    }
}
