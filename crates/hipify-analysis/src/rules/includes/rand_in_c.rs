use hipify_mapping::Library;

use crate::context::{File, Report};
use crate::{Edit, Example, FileKind, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "rand-in-c",
    severity: Severity::Info,
    summary: "cuRAND's header in a file that is compiled as C",
    explanation: "hipRAND's header names `__half`, which HIP defines for C++ only. The fix gives C a type of the same size.",
    example: Example::new(
        "#include <curand.h>\n",
        "#ifndef __cplusplus\n#define __half unsigned short\n#endif\n#include <hiprand/hiprand.h>\n",
    )
    .in_file("example.c"),
    look_alikes: &["#include <cuda_runtime.h>\n"],
};

pub(super) fn check(file: &File, report: &mut Report) {
    if !file.sees_library(Library::Rand) || file.mentions("__half") {
        return;
    }
    let is_read_as_c = || {
        let includers = file.project.index_of(file.path).map(|index| file.project.with_includers(index));
        let is_c = |index: &usize| FileKind::of(file.project.path(*index)) == Some(FileKind::C);
        file.file_kind == FileKind::C || includers.unwrap_or_default().iter().any(is_c)
    };
    let mut includes = file
        .includes()
        .filter(|include| include.path == "curand.h" && super::header::mapping(file, include).is_some());
    if let Some(include) = includes.next().filter(|_| is_read_as_c() && !file.keeps_cuda_spelling()) {
        let lines =
            "#ifndef __cplusplus\n#define __half unsigned short\n#endif\n".replace('\n', file.line_end());
        let edit = Edit::insert(file.line_start(include.directive.bytes.start), lines);
        let finding =
            Finding::new(&RULE, include.range, "hipRAND's header needs a `__half` in C").edits([edit]);
        report.push(Finding { library: Some(Library::Rand), ..finding });
    }
}
