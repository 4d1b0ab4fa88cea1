use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::Token;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "library-in-string",
    severity: Severity::Warning,
    summary: "A string that names one of NVIDIA's libraries, tools or module files",
    explanation: "The compiler cannot see that the program opens `libcuda.so`, looks up `cuInit`, runs `nvidia-smi` or \
        loads a `.ptx` file. Change the library and the names that are looked up in it together; HIP's are in \
        `libamdhip64.so`. Modules are built with `hipcc --genco`.",
    example: Example::new("#include <dlfcn.h>\nvoid* driver = dlopen(\"libcuda.so.1\", RTLD_NOW);\n", ""),
    look_alikes: &[
        "void* zlib = dlopen(\"libz.so.1\", RTLD_NOW);\nvoid* f = dlsym(zlib, \"inflate\");\n",
        "void f() { puts(\"cuInit failed: is libcuda.so installed?\"); log(\"cuInit\"); }\n",
    ],
};

#[rustfmt::skip]
const LIBRARIES: &[&str] = &[
    "cuda", "cudart", "nvcuda", "nvrtc", "cublas", "cublasLt", "cufft", "curand", "cusparse", "cusolver", "cudnn", "nccl",
    "nvidia-ml", "nvml", "nvToolsExt",
];
const LOOKUPS: &[&str] =
    &["dlsym", "GetProcAddress", "cuGetProcAddress", "hipGetProcAddress", "cudaGetDriverEntryPoint"];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    const LONGEST: usize = 256;
    for literal in file.strings() {
        let content = &file.text()[literal.string_content()];
        // Prose is of interest only if it starts like a command.
        let may_name = content.len() < LONGEST && (content.starts_with(b"nv") || !content.contains(&b' '));
        let message =
            may_name.then(|| str::from_utf8(content).ok()).flatten().and_then(|text| message(literal, text));
        proposals.extend(message.map(|message| Proposal::new(&RULE, literal.bytes(), message)));
    }
}

fn message(literal: Token, text: &str) -> Option<&'static str> {
    let callee = || literal.enclosing_callee().map_or("", Token::text);
    if text.starts_with("nvidia-smi") || text.starts_with("nvcc ") {
        let is_run =
            text.contains(" -") || callee().starts_with("exec") || matches!(callee(), "system" | "popen");
        is_run.then_some("this runs one of NVIDIA's tools; AMD's are `amd-smi` and `hipcc`")
    } else if text.contains(' ') {
        None
    } else if is_library(text) {
        Some("this opens one of NVIDIA's libraries; HIP's runtime and driver are both `libamdhip64.so`")
    } else if text.starts_with(['c', 'n'])
        && hipify_mapping::name(text.as_bytes()).is_some()
        && LOOKUPS.contains(&callee())
    {
        Some("this looks up a CUDA function by name, which HIP's libraries do not export")
    } else {
        let is_module =
            [".ptx", ".cubin", ".fatbin"].iter().any(|end| text.len() > end.len() && text.ends_with(end));
        is_module.then_some("this names a module for NVIDIA GPUs; build a code object with `hipcc --genco`")
    }
}

fn is_library(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let stem = match name.split_once(".so") {
        Some((stem, _)) => stem.strip_prefix("lib"),
        None => name
            .strip_suffix(".dll")
            .map(|stem| stem.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_')),
    };
    stem.is_some_and(|stem| LIBRARIES.contains(&stem))
}
