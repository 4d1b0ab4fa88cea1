use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "library-in-string",
    severity: Severity::Warning,
    summary: "A string that names one of NVIDIA's libraries, tools or module files",
    explanation: "The compiler cannot see that the program opens `libcuda.so`, looks up `cuInit`, runs `nvidia-smi` or \
        loads a `.ptx` file. Change the library and the names that are looked up in it together; HIP's are in \
        `libamdhip64.so`. Modules are built with `hipcc --genco`.",
    example: Example::new("void* driver = dlopen(\"libcuda.so.1\", RTLD_NOW);\n", ""),
    look_alikes: &[
        "void* zlib = dlopen(\"libz.so.1\", RTLD_NOW);\nvoid* f = dlsym(zlib, \"inflate\");\n",
        "void f() { puts(\"cuInit failed: is libcuda.so installed?\"); log(\"cuInit\"); }\n",
    ],
};

const LIBRARIES: &[&str] = &[
    "cuda",
    "cudart",
    "nvcuda",
    "nvrtc",
    "cublas",
    "cublasLt",
    "cufft",
    "curand",
    "cusparse",
    "cusolver",
    "cudnn",
    "nccl",
    "nvidia-ml",
    "nvml",
    "nvToolsExt",
];
const LOOKUPS: &[&str] =
    &["dlsym", "GetProcAddress", "cuGetProcAddress", "hipGetProcAddress", "cudaGetDriverEntryPoint"];

pub(super) fn check(file: &File, report: &mut Report) {
    for at in file.strings() {
        let content = &file.bytes[file.string_content(at)];
        // Prose is of interest only if it starts like a command.
        let may_name =
            |content: &&[u8]| content.len() < 256 && (content.starts_with(b"nv") || !content.contains(&b' '));
        let Some(text) = Some(content).filter(may_name).and_then(|content| str::from_utf8(content).ok())
        else {
            continue;
        };
        let callee = || file.callee_around(at).map_or("", |callee| file.word(callee));
        let is_one_word = !text.contains(' ');
        let message = if is_one_word && is_library(text) {
            "this opens one of NVIDIA's libraries; HIP's runtime and driver are both `libamdhip64.so`"
        } else if is_one_word
            && hipify_mapping::name(content).is_some()
            && text.starts_with(['c', 'n'])
            && LOOKUPS.contains(&callee())
        {
            "this looks up a CUDA function by name, which HIP's libraries do not export"
        } else if is_one_word
            && [".ptx", ".cubin", ".fatbin"].iter().any(|end| text.len() > end.len() && text.ends_with(end))
        {
            "this names a module for NVIDIA GPUs; build a code object with `hipcc --genco`"
        } else if (text.starts_with("nvidia-smi") || text.starts_with("nvcc "))
            && (text.contains(" -") || callee().starts_with("exec") || matches!(callee(), "system" | "popen"))
        {
            "this runs one of NVIDIA's tools; AMD's are `amd-smi` and `hipcc`"
        } else {
            continue;
        };
        report.push(Finding::new(&RULE, file.range(at), message));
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
