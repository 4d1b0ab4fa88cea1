use hipify_mapping::{Entry, Library, Version};

use crate::context::{File, Report};
use crate::{Edit, Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "hipblas-v2",
    severity: Severity::Info,
    summary: "cuBLAS calls that need `HIPBLAS_V2`",
    explanation: "Before ROCm 7.0, hipBLAS takes complex numbers and the data types of the `Ex` calls as types of its \
        own, unless `HIPBLAS_V2` is defined before its header. If the project makes such a call, the definition is \
        added wherever the header is included.",
    example: Example::new(
        "#include <cublas_v2.h>\nauto gemm = cublasGemmEx;\n",
        "#define HIPBLAS_V2 1\n#include <hipblas/hipblas.h>\nauto gemm = hipblasGemmEx;\n",
    )
    .in_file("example.cpp"),
    look_alikes: &["#include <cublas_v2.h>\nauto gemm = cublasSgemm;\nauto create = cublasCreate;\n"],
};

pub(crate) const DEFINITION: &str = "#define HIPBLAS_V2 1";
pub(crate) const DEFAULT_SINCE: Version = Version::new(7, 0);

pub(crate) fn is_needed_by(entry: &Entry) -> bool {
    let Some(routine) = entry.cuda.strip_prefix("cublas").filter(|_| entry.library == Library::Blas) else {
        return false;
    };
    let is_complex =
        ["C", "Z", "Sca", "Scn", "Dz", "Ic", "Iz"].iter().any(|prefix| routine.starts_with(prefix));
    is_complex && !["Create", "Scal"].iter().any(|other| routine.starts_with(other))
        || routine.contains("Ex")
        || routine == "DataType_t"
}

pub(super) fn check(file: &File, report: &mut Report) {
    let is_needed = || {
        file.project.needs_blas_v2() || file.cuda_words.iter().filter_map(|word| word.entry).any(is_needed_by)
    };
    if file.settings.rocm >= DEFAULT_SINCE || file.settings.roc || file.mentions("HIPBLAS_V2") || !is_needed()
    {
        return;
    }
    let mut arms = Vec::new();
    for include in file.includes() {
        let library = super::header::mapping(file, &include).and_then(|mapping| mapping.library);
        let arm = file.chains.arm_at(include.range.start);
        if matches!(library, Some(Library::Blas | Library::BlasLt)) && !arms.contains(&arm) {
            arms.push(arm);
            let edit = Edit::insert(
                file.line_start(include.directive.bytes.start),
                [DEFINITION, file.line_end()].concat(),
            );
            let message = "hipBLAS takes cuBLAS's complex and `Ex` argument types only with `HIPBLAS_V2`";
            report.push(Finding { library, ..Finding::new(&RULE, include.range, message).edits([edit]) });
        }
    }
}
