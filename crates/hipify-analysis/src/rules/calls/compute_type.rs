use crate::port::File;
use crate::proposal::{Proposal, Specificity};
use crate::semantic::{Expr, ExprKind, Token};
use crate::support::Pieces;
use crate::{Edit, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "compute-type",
    severity: Severity::Info,
    summary: "A data type where a matrix product wants a compute type",
    explanation: "`cublasGemmEx` and its batched forms still take `CUDA_R_32F` and the like for the precision of the \
        sums, as they did before CUDA 11. hipBLAS takes only a compute type. The fix writes the one that cuBLAS \
        would choose.",
    example: Example::new(
        "#include <cublas_v2.h>\n\
         void square(cublasHandle_t h, cublasOperation_t op, int n, float* x, float* A, float* C, cudaDataType t) {\n  cublasGemmEx(h, op, op, n, n, n, x, A, t, n, A, t, n, x, C, t, n, CUDA_R_32F, CUBLAS_GEMM_DEFAULT);\n\
         }\n",
        "#include <hip/hip_runtime.h>\n#define HIPBLAS_V2 1\n#include <hipblas/hipblas.h>\n\
         void square(hipblasHandle_t h, hipblasOperation_t op, int n, float* x, float* A, float* C, hipDataType t) {\n  hipblasGemmEx(h, op, op, n, n, n, x, A, t, n, A, t, n, x, C, t, n, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);\n\
         }\n",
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

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let calls = PRODUCTS.iter().flat_map(|name| file.calls_of(name)).filter(|_| !file.settings.roc);
    for argument in calls.filter_map(|(_, call)| call.arguments().into_iter().nth_back(1)) {
        let proposal =
            Proposal::new(&RULE, argument.bytes(), "hipBLAS takes a compute type here, not a data type");
        if let Some(precision) = argument.as_name().and_then(precision) {
            proposals.push(proposal.specificity(Specificity::Construct).rename(precision));
        } else if is_data_type(argument) {
            let edits = Edit::wrap(argument.bytes(), "hipify::compute_type(", ")");
            proposals.push(
                proposal
                    .because(argument.describe())
                    .rewrite(edits)
                    .supply(Pieces::named("call_compute_type")),
            );
        }
    }
}

fn precision(name: Token) -> Option<&'static str> {
    PRECISIONS.iter().find(|(types, _)| name.is_any(types)).map(|(_, precision)| *precision)
}

fn is_data_type(argument: Expr) -> bool {
    let stands_for_one = |name: Token| {
        name.macro_definitions().iter().any(|it| it.aliased_name().and_then(precision).is_some())
    };
    match argument.without_parentheses().kind() {
        ExprKind::Conditional { then, otherwise, .. } => is_data_type(then) || is_data_type(otherwise),
        ExprKind::Name(name) if precision(name).is_some() || stands_for_one(name) => true,
        _ => argument.ty().is("cudaDataType") || argument.ty().is("cublasDataType_t"),
    }
}
