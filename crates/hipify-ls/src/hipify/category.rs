//! The types and APIs by which hipify-clang groups its statistics, each in the order that it prints them.

use hipify_mapping::{Entry, Library};

/// Each with the words that mark it in the topic of a runtime or driver function.
const TYPES: &[(&str, &str)] = &[
    ("error", "error handling"),
    ("init", "initialization"),
    ("version", "version"),
    ("device", "device management"),
    ("context", "context management"),
    ("module", "module"),
    ("memory", "memory management"),
    ("virtual_memory", "virtual memory management"),
    ("ordered_memory", "stream ordered"),
    ("multicast", "multicast"),
    ("unified", "unified"),
    ("stream", "stream management"),
    ("event", "event"),
    ("external_resource", "external resource"),
    ("stream_memory", "stream memory"),
    ("execution", "execution"),
    ("graph", "graph management"),
    ("occupancy", "occupancy"),
    ("texture", "texture"),
    ("surface", "surface"),
    ("tensor", "tensor"),
    ("peer", "peer"),
    ("graphics", "graphics"),
    ("driver_entry_point", "entry point"),
    ("cpp", "c++"),
    ("coredump", "coredump"),
    ("green_context", "green"),
    ("error_log", "error log"),
    ("driver_interact", "interactions"),
    ("profiler", "profiler"),
    ("openGL", "opengl"),
    ("D3D9", "direct3d 9"),
    ("D3D10", "direct3d 10"),
    ("D3D11", "direct3d 11"),
    ("VDPAU", "vdpau"),
    ("EGL", "egl"),
    ("thread", "thread"),
    ("complex", ""),
    ("library", "library"),
    ("device_function", ""),
    ("device_type", ""),
    ("include", ""),
    ("include_cuda_main_header", ""),
    ("include_cuda_main_header_v2", ""),
    ("type", ""),
    ("numeric_literal", ""),
    ("define", ""),
    ("kernel_launch", ""),
];

const APIS: &[(&str, &[Library])] = &[
    ("CUDA Driver API", &[Library::Driver]),
    ("CUDA RT API", &[Library::Runtime, Library::Device]),
    ("cuComplex API", &[Library::Complex]),
    ("cuBLAS API", &[Library::Blas, Library::BlasLt]),
    ("cuRAND API", &[Library::Rand]),
    ("cuDNN API", &[Library::Dnn]),
    ("cuFFT API", &[Library::Fft]),
    ("cuSPARSE API", &[Library::Sparse]),
    ("cuSOLVER API", &[Library::Solver]),
    ("CUB API", &[Library::Cub]),
    ("RTC API", &[Library::Rtc]),
    ("TENSOR API", &[Library::Tensor]),
];

/// A name, after its place in the order of printing.
pub type Ranked = (usize, &'static str);

pub fn named_type(name: &'static str) -> Ranked {
    (TYPES.iter().position(|row| row.0 == name).unwrap_or(TYPES.len()), name)
}

pub fn api(library: Option<Library>) -> Ranked {
    let library = library.unwrap_or(Library::Runtime);
    let known = APIS.iter().position(|row| row.1.contains(&library));
    known.map_or((APIS.len(), library.cuda_name()), |at| (at, APIS[at].0))
}

pub fn include_type(header: &str, library: Option<Library>) -> Ranked {
    let stem = header.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or(header);
    let is_main = |stem: &str| {
        matches!(stem, "cuda" | "cuda_runtime")
            || library.is_some_and(|library| library.cuda_name().eq_ignore_ascii_case(stem))
            || library == Some(Library::Solver)
    };
    named_type(match stem.strip_suffix("_v2") {
        Some(stem) if is_main(stem) => "include_cuda_main_header_v2",
        None if is_main(stem) => "include_cuda_main_header",
        _ => "include",
    })
}

/// The published tables do not tell types from constants, so that goes by the name and the text `after` it.
pub fn name_type(entry: &Entry, after: &[u8]) -> Ranked {
    let topic = entry.topic.to_ascii_lowercase();
    let is_data = topic.contains("types");
    let declares = |byte: &u8| byte.is_ascii_alphabetic() || matches!(byte, b'_' | b'*' | b'&');
    let is_type = entry.cuda.ends_with("_t") || after.trim_ascii_start().first().is_some_and(declares);
    named_type(match entry.library {
        Library::Device if is_data => "device_type",
        Library::Device => "device_function",
        _ if entry.cuda.starts_with("__") => "define",
        _ if is_data && is_type => "type",
        _ if is_data => "numeric_literal",
        Library::Complex => "complex",
        Library::Runtime | Library::Driver => {
            let marked = TYPES.iter().filter(|row| !row.1.is_empty() && topic.contains(row.1));
            marked.max_by_key(|row| row.1.len()).map_or("library", |row| row.0)
        }
        _ => "library",
    })
}
