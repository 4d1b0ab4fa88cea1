use hipify_mapping::Library;

use crate::port::File;
use crate::port::blas_switches;
use crate::proposal::{Mapping, Proposal};
use crate::{Edit, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "hipblas-types",
    severity: Severity::Info,
    summary: "cuBLAS calls whose argument types hipBLAS takes only with a macro",
    explanation: "Before ROCm 7.0, hipBLAS has types of its own for complex numbers and for the data types of the `Ex` \
        calls, unless `HIPBLAS_V2` is defined before its header. Likewise it takes `__half` only with \
        `HIPBLAS_USE_HIP_HALF`. If the project makes such a call, the definition is added wherever the header is \
        included.",
    example: Example::new(
        "#include <cublas_v2.h>\nauto gemm = cublasCgemm;\n",
        "#define HIPBLAS_V2 1\n#include <hipblas/hipblas.h>\nauto gemm = hipblasCgemm;\n",
    )
    .in_file("example.cpp"),
    look_alikes: &["#include <cublas_v2.h>\nauto gemm = cublasSgemm;\nauto create = cublasCreate;\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    if !file.sees_library(Library::Blas) && !file.sees_library(Library::BlasLt) {
        return;
    }
    let (switches, mut branches) = (blas_switches::needed(file), Vec::new());
    for include in file.includes().filter(|_| !switches.is_empty()) {
        let library = file.header_mapping(&include).and_then(|mapping| mapping.library);
        let branch = file.branch_at(include.bytes.start);
        if matches!(library, Some(Library::Blas | Library::BlasLt)) && !branches.contains(&branch) {
            branches.push(branch);
            let edit = Edit::insert(file.line_start(include.line.start), blas_switches::definitions(file));
            let message =
                format!("hipBLAS takes cuBLAS's argument types only with `{}`", switches.join("` and `"));
            let proposal = Proposal::new(&RULE, include.bytes, message).library(library);
            proposals.push(proposal.rewrite([edit]).brings_header().mapped_by(Mapping::WithLibrary));
        }
    }
}
