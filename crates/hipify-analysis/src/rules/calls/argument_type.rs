use hipify_mapping::{Library, Status, Version};

use crate::context::{File, Report};
use crate::rules::names;
use crate::syntax::{Kind, Tokens};
use crate::{Edit, Example, FileKind, Finding, Rule, Severity};

pub(crate) static RULE: Rule = Rule {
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
pub(crate) const OVERLOADS: &str = "call_pointers";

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

pub(super) fn check(file: &File, report: &mut Report) {
    let lost_const = if file.settings.rocm < CONST_SINCE { LOST_CONST } else { &[] };
    for (first, entry) in file.cuda_words.iter().filter_map(|word| Some((word.first, word.entry?))) {
        if entry.cuda.ends_with("csr2gebsr_bufferSize") || entry.cuda.ends_with("gebsr2gebsc_bufferSize") {
            report.extend(file.uses_from(first).filter_map(|at| narrow_size(file, at)));
        }
        for (_, index, wanted) in CASTS.iter().chain(lost_const).filter(|cast| cast.0.contains(&entry.cuda)) {
            let Status::Renamed(hip) = names::status(file, entry) else { continue };
            for call in file
                .uses_from(first)
                .filter(|at| file.declaration(*at).is_none())
                .filter_map(|at| file.call(at))
            {
                let Some(argument) =
                    call.arguments.get(*index).filter(|argument| needs_cast(file, argument, wanted))
                else {
                    continue;
                };
                let span = file.span(argument.clone());
                let is_simple = argument.len() == 1 && !file.in_directive(argument.start);
                let edits = if is_simple {
                    vec![Edit::insert(span.start, format!("({wanted})"))]
                } else {
                    vec![Edit::insert(span.start, format!("({wanted})(")), Edit::insert(span.end, ")")]
                };
                let message = format!("`{hip}` takes this argument as `{wanted}`");
                let finding = Finding::new(&RULE, span, message).edits(edits);
                // CUDA takes the other casts too.
                let has_overload = matches!(entry.library, Library::Runtime | Library::Driver)
                    && entry.cuda != "cudaGetFuncBySymbol";
                report.push(if has_overload {
                    finding.mappable()
                } else if wanted.starts_with("hip") {
                    finding
                } else {
                    finding.for_both_vendors()
                });
            }
        }
    }
}

fn needs_cast(file: &File, argument: &Tokens, wanted: &str) -> bool {
    if argument.is_empty()
        || super::is_null(file, argument)
        || file.is(argument.start, "__VA_ARGS__")
        || file.file_kind == FileKind::C
    {
        return false;
    }
    // What the argument is cast to, or else the declaration of the variable that it is.
    let start = argument.start;
    let variable = start + usize::from(file.punct(start) == b'&');
    let spelled = if file.punct(start) == b'(' && file.after(start) < argument.end {
        start + 1..file.after(start) - 1
    } else if file.word(start).ends_with("_cast") {
        start + 2..file.template_end(start + 1).unwrap_or(start + 2)
    } else if let Some(base) =
        file.declared_type(variable).filter(|_| variable + 1 == argument.end && wanted != "void**")
    {
        let name =
            (base + 1..).find(|at| file.kind(*at) != Kind::Punct && !file.is_keyword(*at)).unwrap_or(base);
        let is_plain = file.size_of(base..base + 1).is_some() || file.is(base, "void");
        if !is_plain || wanted == KERNEL && !file.is(base, "void") || wanted == KERNEL && base + 1 == name {
            return true;
        }
        base - usize::from(file.is(base - 1, "const"))..name
    } else {
        return true;
    };
    let spelled: String = spelled.map(|at| file.word(at)).collect();
    match wanted {
        KERNEL => !spelled.contains("void"),
        STRINGS => !matches!(&*spelled, "constchar*" | "constchar**"),
        "void*" | "int*" => spelled.contains("const"),
        _ => spelled != wanted.replace(' ', ""),
    }
}

fn narrow_size(file: &File, name: usize) -> Option<Finding> {
    let size = file.call(name)?.arguments.pop()?;
    let is_wide = file.declared_type(size.end - 1).is_some_and(|declared| file.is(declared, "size_t"));
    let message = "hipSPARSE returns this size as `size_t`, not `int`: change the variable's type";
    (!is_wide).then(|| Finding::new(&RULE, file.span(size), message).severity(Severity::Error))
}
