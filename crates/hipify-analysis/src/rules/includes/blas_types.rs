use hipify_mapping::{Entry, Library, Version};

use crate::context::{File, Report};
use crate::{Edit, Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "hipblas-types",
    severity: Severity::Info,
    summary: "cuBLAS calls whose argument types hipBLAS takes only with a macro",
    explanation: "Before ROCm 7.0, hipBLAS has types of its own for complex numbers and for the data types of the `Ex` \
        calls, unless `HIPBLAS_V2` is defined before its header. Likewise it takes `__half` only with \
        `HIPBLAS_USE_HIP_HALF`. If the project makes such a call, the definition is added wherever the header is \
        included.",
    example: Example::new(
        "#include <cublas_v2.h>\nauto gemm = cublasGemmEx;\n",
        "#define HIPBLAS_V2 1\n#include <hipblas/hipblas.h>\nauto gemm = hipblasGemmEx;\n",
    )
    .in_file("example.cpp"),
    look_alikes: &["#include <cublas_v2.h>\nauto gemm = cublasSgemm;\nauto create = cublasCreate;\n"],
};

pub(crate) const V2: &str = "HIPBLAS_V2";
const V2_IS_DEFAULT: Version = Version::new(7, 0);

/// The macro that a use of this name needs.
pub(crate) fn switch_for(entry: &Entry) -> Option<&'static str> {
    let routine = entry.cuda.strip_prefix("cublas").filter(|_| entry.library == Library::Blas)?;
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| routine.starts_with(prefix));
    if starts(&["Hgemm"]) {
        return Some("HIPBLAS_USE_HIP_HALF");
    }
    let is_complex = starts(&["C", "Z", "Sca", "Scn", "Dz", "Ic", "Iz"]) && !starts(&["Create", "Scal"]);
    (is_complex || routine.contains("Ex") || routine == "DataType_t").then_some(V2)
}

/// The macros that the project needs and this file does not define.
fn switches(file: &File) -> Vec<&'static str> {
    if file.settings.roc {
        return Vec::new();
    }
    let own = file.cuda_words.iter().filter_map(|word| switch_for(word.entry?));
    let mut switches: Vec<_> = own.chain(file.project.blas_switches().iter().copied()).collect();
    switches.sort_unstable();
    switches.dedup();
    switches.retain(|switch| !file.mentions(switch) && (*switch != V2 || file.settings.rocm < V2_IS_DEFAULT));
    switches
}

/// The lines that go above an include of hipBLAS.
pub(super) fn definitions(file: &File) -> String {
    lines_for(file, &switches(file))
}

fn lines_for(file: &File, switches: &[&str]) -> String {
    switches.iter().map(|switch| format!("#define {switch} 1{}", file.line_end())).collect()
}

pub(super) fn check(file: &File, report: &mut Report) {
    if !file.sees_library(Library::Blas) && !file.sees_library(Library::BlasLt) {
        return;
    }
    let switches = switches(file);
    let lines = lines_for(file, &switches);
    let mut arms = Vec::new();
    for include in file.includes().filter(|_| !switches.is_empty()) {
        let library = super::header::mapping(file, &include).and_then(|mapping| mapping.library);
        let arm = file.chains.arm_at(include.range.start);
        if matches!(library, Some(Library::Blas | Library::BlasLt)) && !arms.contains(&arm) {
            arms.push(arm);
            let edit = Edit::insert(file.line_start(include.directive.bytes.start), &lines);
            let message =
                format!("hipBLAS takes cuBLAS's argument types only with `{}`", switches.join("` and `"));
            let finding = Finding::new(&RULE, include.range, message).edits([edit]).mappable();
            report.push(Finding { library, ..finding });
        }
    }
}
