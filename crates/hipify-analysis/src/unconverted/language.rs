use std::ops::Range;
use std::path::Path;

use crate::index::Index;
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "unconverted-file",
    severity: Severity::Warning,
    summary: "CUDA in a build system or a language that hipify-ls does not convert",
    explanation: "C, C++, CMake and Make are converted. Meson, Autoconf, Automake, Bazel, SCons, qmake, xmake, Premake, \
        Visual Studio's projects, scripts and Fortran are only searched, and the first use of CUDA in each file is \
        reported. Port it by hand, or `exclude` the file if no build for AMD uses it. A Visual Studio project beside a \
        `Makefile` or a `CMakeLists.txt` gets only a note.",
    example: Example::new("#!/bin/sh\nnvcc -O2 main.cu -o main\n", "").in_file("build.sh"),
    look_alikes: &[
        "#!/bin/sh\n# This was nvcc.\nhipcc -O2 main.cu -o main\n",
        "#!/bin/sh\ncd barracuda && CUDA_VISIBLE_DEVICES=0 ./run_cuda_tests\n",
    ],
};

pub(super) struct Language {
    name: &'static str,
    /// Whole file names, and endings with their dot, in small letters.
    files: &'static [&'static str],
    /// What starts a comment that fills its line.
    comments: &'static [&'static str],
    /// Words and phrases that mean CUDA here, besides [`TOOLKIT`]. In small letters.
    signs: &'static [&'static str],
    advice: &'static str,
}

const WITH_HIPCC: &str = "compile with `hipcc --offload-arch=...`, and link ROCm's libraries";
const VISUAL_STUDIO: &str = "Visual Studio projects";

const TOOLKIT: &[&str] = &[
    "nvcc",
    "cudart",
    "cudart_static",
    "-lcuda",
    "cublas",
    "cufft",
    "curand",
    "cusparse",
    "cusolver",
    "cudnn",
    "nvrtc",
    "nccl",
    "nvtoolsext",
    "/usr/local/cuda",
    "cuda_home",
    "cuda_path",
];

const LANGUAGES: &[Language] = &[
    Language {
        name: "Meson files",
        files: &["meson.build"],
        comments: &["#"],
        signs: &["'cuda'", "'unstable-cuda'", "cuda_args"],
        advice: WITH_HIPCC,
    },
    Language {
        name: "Autoconf and Automake files",
        files: &["configure.ac", "configure.in", ".am", ".m4"],
        comments: &["#", "dnl "],
        signs: &["cuda.h", "cuda_runtime.h", "[cuda]"],
        advice: WITH_HIPCC,
    },
    Language {
        name: "Bazel files",
        files: &["build", "workspace", ".bazel", ".bzl"],
        comments: &["#"],
        signs: &["cuda_library", "cuda_binary", "cuda_test", "rules_cuda", "local_config_cuda", "local_cuda"],
        advice: WITH_HIPCC,
    },
    Language {
        name: "SCons, qmake, xmake and Premake files",
        files: &["sconstruct", "sconscript", ".pro", ".pri", "xmake.lua", "premake4.lua", "premake5.lua"],
        comments: &["#", "--"],
        signs: &["'cuda'", "\"cuda\"", "add_cugencodes", "add_cuflags", ".cu\")"],
        advice: WITH_HIPCC,
    },
    Language {
        name: VISUAL_STUDIO,
        files: &[".vcxproj", ".props"],
        comments: &["<!--"],
        signs: &["cudacompile", "cudatoolkitdir"],
        advice: "use the toolset of AMD's HIP SDK, or build with CMake",
    },
    Language {
        name: "Scripts",
        files: &[".sh", ".bash", ".csh", ".zsh", ".slurm", ".sbatch", ".pbs", ".bat", ".cmd", ".ps1"],
        comments: &["#", "rem ", "::"],
        signs: &[
            "nvidia-smi",
            "nvprof",
            "nsys",
            "compute-sanitizer",
            "cuda-memcheck",
            "cuda-gdb",
            "cuobjdump",
        ],
        advice: "use ROCm's tools and libraries, such as `hipcc` and `amd-smi`",
    },
    Language {
        name: "Fortran files",
        files: &[".cuf", ".f", ".for", ".f77", ".f90", ".f95", ".f03", ".f08"],
        comments: &["!"],
        signs: &[
            "cudafor",
            "attributes(global)",
            "attributes(device)",
            "<<<",
            "!$cuf",
            "!@cuf",
            "cudamalloc",
            "cudamemcpy",
        ],
        advice: "hipfort binds HIP and its libraries, and kernels must be written in HIP or OpenMP",
    },
];

/// `name` is a file name in small letters.
pub(super) fn of(name: &str) -> Option<&'static Language> {
    let is_it = |file: &&str| if file.starts_with('.') { name.ends_with(file) } else { name == *file };
    LANGUAGES.iter().find(|language| language.files.iter().any(is_it))
}

pub(super) fn check(text: &[u8], path: &Path, index: &Index) -> Option<Finding> {
    let language = of(&path.file_name()?.to_string_lossy().to_ascii_lowercase())?;
    let small = text.to_ascii_lowercase();
    let range = first_sign(&small, language)?;
    // Such a file serves both vendors already.
    let is_for_amd = ["hipcc", "amdhip64", "hipfort", "rocm_path", "/opt/rocm", "if_rocm"]
        .iter()
        .any(|word| places(&small, word).next().is_some());
    let has_other_build = language.name == VISUAL_STUDIO
        && ["Makefile", "CMakeLists.txt"]
            .iter()
            .any(|name| index.id_of(&path.with_file_name(name)).is_some());
    let Language { name, advice, .. } = language;
    let sign = String::from_utf8_lossy(&text[range.clone()]);
    let message = format!("{name} are not converted, and this one uses CUDA (`{sign}`); {advice}");
    let severity = if is_for_amd || has_other_build { Severity::Info } else { Severity::Warning };
    Some(Finding::new(&RULE, range, message).severity(severity))
}

fn first_sign(text: &[u8], language: &Language) -> Option<Range<usize>> {
    let comments: Vec<_> = super::lines(text)
        .filter(|(_, line)| {
            let starts_with = |mark: &&str| line.trim_ascii_start().starts_with(mark.as_bytes());
            language.comments.iter().any(starts_with) && !language.signs.iter().any(starts_with)
        })
        .map(|(start, line)| start..start + line.len())
        .collect();
    let is_code = |sign: &Range<usize>| {
        let next = comments.partition_point(|comment| comment.end <= sign.start);
        comments.get(next).is_none_or(|comment| comment.start > sign.start)
    };
    let signs = TOOLKIT.iter().chain(language.signs);
    signs.filter_map(|sign| places(text, sign).find(is_code)).min_by_key(|sign| sign.start)
}

/// Where `sign` stands on its own, or as a library after `-l` or `lib`.
fn places<'a>(text: &'a [u8], sign: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let is_word = |byte: Option<&u8>| byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
    let is_joined = move |a, b| is_word(a) && is_word(b);
    memchr::memmem::find_iter(text, sign).map(|at| at..at + sign.len()).filter(move |place| {
        let (before, sign) = (&text[..place.start], sign.as_bytes());
        let is_library = before.ends_with(b"-l") || before.ends_with(b"lib");
        (is_library || !is_joined(before.last(), sign.first()))
            && !is_joined(sign.last(), text.get(place.end))
    })
}
