use crate::context::{File, Report};
use crate::support::Pieces;
use crate::syntax::Tokens;
use crate::{Edit, Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "compute-type",
    severity: Severity::Info,
    summary: "A data type where a matrix product wants a compute type",
    explanation: "`cublasGemmEx` and its batched forms still take `CUDA_R_32F` and the like for the precision of the \
        sums, as they did before CUDA 11. hipBLAS takes only a compute type. The fix writes the one that cuBLAS \
        would choose.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nvoid f() { cublasGemmEx(h, t, t, m, n, k, &x, A, a, m, B, b, k, &y, C, c, m, CUDA_R_32F, how); }\n",
        "#include <hip/hip_runtime.h>\nvoid f() { hipblasGemmEx(h, t, t, m, n, k, &x, A, a, m, B, b, k, &y, C, c, m, HIPBLAS_COMPUTE_32F, how); }\n",
    ),
    look_alikes: &[
        "void f(cublasComputeType_t sums) { cublasGemmEx(h, t, t, m, n, k, &x, A, CUDA_R_32F, m, B, b, k, &y, C, c, m, sums, how); }\n",
    ],
};

const PRODUCTS: &[&str] = &["cublasGemmEx", "cublasGemmBatchedEx", "cublasGemmStridedBatchedEx"];

const PRECISIONS: &[(&[&str], &str)] = &[
    (&["CUDA_R_16F"], "HIPBLAS_COMPUTE_16F"),
    (&["CUDA_R_32F", "CUDA_C_32F"], "HIPBLAS_COMPUTE_32F"),
    (&["CUDA_R_64F", "CUDA_C_64F"], "HIPBLAS_COMPUTE_64F"),
    (&["CUDA_R_32I"], "HIPBLAS_COMPUTE_32I"),
];

pub(super) fn check(file: &File, report: &mut Report) {
    let calls = PRODUCTS.iter().flat_map(|name| file.uses(name)).filter_map(|at| file.call(at));
    for argument in
        calls.filter(|_| !file.settings.roc).filter_map(|call| call.arguments.into_iter().nth_back(1))
    {
        let span = file.span(argument.clone());
        let finding = Finding::new(&RULE, span.clone(), "hipBLAS takes a compute type here, not a data type");
        let listed =
            PRECISIONS.iter().find(|(types, _)| argument.len() == 1 && file.is_any(argument.start, types));
        if let Some((_, precision)) = listed {
            report.claim(argument.start);
            report.push(finding.replace(*precision));
        } else if is_data_type(file, &argument) {
            let edits = [Edit::insert(span.start, "hipify::compute_type("), Edit::insert(span.end, ")")];
            report.push(finding.edits(edits).pieces(Pieces::named("call_compute_type")));
        }
    }
}

fn is_data_type(file: &File, argument: &Tokens) -> bool {
    let last = argument.end - 1;
    let is_constant = |at: usize| PRECISIONS.iter().any(|(types, _)| file.is_any(at, types));
    is_constant(last)
        || file.definitions(last).any(|definition| is_constant(definition.body.start))
        || file
            .declared_type(last)
            .is_some_and(|name| file.is_any(name, &["cudaDataType", "cudaDataType_t", "cublasDataType_t"]))
}
