use hipify_mapping::{Library, Status, Version};

use crate::fixes;
use crate::port::File;
use crate::proposal::{Mapping, Proposal};
use crate::semantic::{Expr, ExprKind, Token, Type};
use crate::support::Pieces;
use crate::{Example, FileKind, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "argument-type",
    severity: Severity::Info,
    summary: "An argument that HIP takes with another pointer type",
    explanation: "HIP takes a kernel only as `const void*` where CUDA has a template, and before ROCm 7.0 a few of its \
        parameters lack `const` although nothing is written through them. The fix casts the whole argument. A size \
        that cuSPARSE returns as `int` and hipSPARSE as `size_t` needs a new variable, and is an error.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nvoid f(hipDeviceptr_t to, const int* from) {\n  cudaFuncSetCacheConfig(blur<float, 5>, hipFuncCachePreferL1);\n  cuMemcpyHtoD(to, from + 1, 4);\n}\n",
        "#include <hip/hip_runtime.h>\nvoid f(hipDeviceptr_t to, const int* from) {\n  hipFuncSetCacheConfig((const void*)(blur<float, 5>), hipFuncCachePreferL1);\n  hipMemcpyHtoD(to, (void*)(from + 1), 4);\n}\n",
    ),
    look_alikes: &[
        "void f() { cudaLaunchKernel((void*)k, 1, 1, 0, 0, 0); cudaFuncGetAttributes(&a, reinterpret_cast<const void*>(k)); }\n",
        "void f(CUdeviceptr to) { float* from = make(); cuMemcpyHtoD(to, from, 4); }\n",
        "void f() { const char* options[] = {\"-O3\"}; nvrtcCompileProgram(p, 1, options); }\n",
    ],
};

/// Holds the runtime's and the driver's calls with CUDA's pointer types, for code that cannot be edited.
const OVERLOADS: &str = "call_pointers";
const KERNEL: &str = "const void*";
const STRINGS: &str = "const char**";
const CONST_SINCE: Version = Version::new(7, 0);

/// A function, the index of an argument, and the type that HIP wants for it.
#[rustfmt::skip]
const CASTS: &[(&[&str], usize, &str)] = &[
    (&["cudaFuncSetAttribute", "cudaFuncSetCacheConfig", "cudaFuncSetSharedMemConfig", "cudaLaunchKernel"], 0, KERNEL),
    (&["cudaFuncGetAttributes", "cudaGetFuncBySymbol"], 1, KERNEL),
    (&["cudaHostGetDevicePointer"], 0, "void**"),
];

#[rustfmt::skip]
const LOST_CONST: &[(&[&str], usize, &str)] = &[
    (&["cuMemcpyHtoD", "cuMemcpyHtoD_v2", "cuMemcpyHtoDAsync", "cuMemcpyHtoDAsync_v2"], 1, "void*"),
    (&["nvrtcCompileProgram"], 2, STRINGS),
    (&["nvrtcCreateProgram"], 4, STRINGS),
    (&["nvrtcCreateProgram"], 5, STRINGS),
    (&["cublasGemmBatchedEx"], 7, "const void**"),
    (&["cublasGemmBatchedEx"], 10, "const void**"),
    (&["cublasGemmBatchedEx"], 14, "void**"),
    (&["cublasSgetrsBatched"], 4, "float* const*"),
    (&["cublasDgetrsBatched"], 4, "double* const*"),
    (&["cublasCgetrsBatched"], 4, "hipComplex* const*"),
    (&["cublasZgetrsBatched"], 4, "hipDoubleComplex* const*"),
    (&["cublasSgetriBatched"], 2, "float* const*"),
    (&["cublasDgetriBatched"], 2, "double* const*"),
    (&["cublasCgetriBatched"], 2, "hipComplex* const*"),
    (&["cublasZgetriBatched"], 2, "hipDoubleComplex* const*"),
    (&["cublasSgetriBatched", "cublasDgetriBatched", "cublasCgetriBatched", "cublasZgetriBatched"], 4, "int*"),
];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let lost_const = if file.settings.rocm < CONST_SINCE { LOST_CONST } else { &[] };
    let through_aliases = file.calls_through_aliases();
    for (word, entry, _) in file.listed_names() {
        if entry.cuda.ends_with("csr2gebsr_bufferSize") || entry.cuda.ends_with("gebsr2gebsc_bufferSize") {
            proposals.extend(word.uses().filter_map(narrow_size));
        }
    }
    for (names, position, wanted) in CASTS.iter().chain(lost_const).filter(|_| file.kind != FileKind::C) {
        for cuda in *names {
            let aliased = through_aliases.iter().copied().filter(|(name, _)| name.is_either_spelling(cuda));
            let arguments =
                file.calls_of(cuda).chain(aliased).filter_map(|(_, call)| call.argument(*position));
            proposals.extend(
                arguments.filter(|it| needs_cast(*it, wanted)).filter_map(|it| cast(file, cuda, it, wanted)),
            );
        }
    }
}

fn cast(file: &File, cuda: &str, argument: Expr, wanted: &str) -> Option<Proposal> {
    let entry = hipify_mapping::name(cuda.as_bytes())?;
    let Status::Renamed(hip) = file.status(entry) else { return None };
    let proposal =
        Proposal::new(&RULE, argument.bytes(), format!("`{hip}` takes this argument as `{wanted}`"))
            .because(argument.describe())
            .rewrite(fixes::cast(argument, &format!("({wanted})")));
    Some(match entry.library {
        Library::Runtime | Library::Driver if cuda != "cudaGetFuncBySymbol" => {
            proposal.mapped_by(Mapping::Overloads(Pieces::named(OVERLOADS), None))
        }
        _ if wanted.starts_with("hip") => proposal,
        _ => proposal.for_both_vendors(),
    })
}

fn needs_cast(argument: Expr, wanted: &str) -> bool {
    let ty = argument.ty().decayed();
    let is_cast_to_it =
        matches!(argument.kind(), ExprKind::Cast(cast) if cast.target_span().text() == wanted);
    let converts = |ty: &Type| match (wanted, ty) {
        (KERNEL, Type::Pointer { to, .. }) => **to == Type::Void,
        ("void*" | "int*", Type::Pointer { to_const, .. }) => !to_const,
        (STRINGS, Type::Pointer { to, to_const: false }) => {
            matches!(**to, Type::Pointer { to_const: true, .. })
        }
        _ => ty.to_string() == wanted,
    };
    !argument.is_null() && !argument.may_be_list() && !is_cast_to_it && !ty.is_always(converts)
}

fn narrow_size(name: Token) -> Option<Proposal> {
    let size = name.call()?.arguments().pop()?;
    let message = "hipSPARSE returns this size as `size_t`, not `int`: change the variable's type";
    (size.ty().pointee() != Type::SIZE)
        .then(|| Proposal::new(&RULE, size.bytes(), message).severity(Severity::Error))
}
