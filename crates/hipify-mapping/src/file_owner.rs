//! Which library a header or a linked file belongs to, also where that library has no counterpart.

use crate::build::link_library;
use crate::include;

/// How file names begin, in small letters, and the library as [`crate::Library`] or [`crate::Family`] titles it.
#[rustfmt::skip]
const OWNERS: &[(&str, &[&str])] = &[
    ("CUDA driver", &["cuda", "cuda_driver"]),
    ("CUDA runtime", &["cudadevrt", "cudart", "culibos", "toolkit"]),
    ("CUPTI", &["cupti", "nvperf"]),
    ("Direct3D interop", &["cuda_d3d", "cudad3d"]),
    ("EGL interop", &["cuda_egl", "cudaegl"]),
    ("NCCL", &["nccl"]),
    ("NPP", &["npp"]),
    ("NVIDIA's PTX and link-time tools", &["fatbinary", "nvfatbin", "nvjitlink", "nvptxcompiler", "nvvm"]),
    ("NVML", &["nvidia-ml", "nvml"]),
    ("NVRTC", &["nvrtc"]),
    ("NVSHMEM", &["nvshmem"]),
    ("NVTX", &["nvtoolsext", "nvtx"]),
    ("NvMedia", &["nvmedia"]),
    ("NvSci", &["nvsci"]),
    ("OptiX", &["optix"]),
    ("TensorRT", &["nvinfer", "nvonnx"]),
    ("VDPAU interop", &["cuda_vdpau", "cudavdpau"]),
    ("cuBLAS", &["cublas", "nvblas"]),
    ("cuBLASLt", &["cublaslt"]),
    ("cuBLASXt", &["cublasxt"]),
    ("cuDLA", &["cudla"]),
    ("cuDNN", &["cudnn"]),
    ("cuDSS", &["cudss"]),
    ("cuFFT", &["cufft"]),
    ("cuFile", &["cufile"]),
    ("cuRAND", &["curand"]),
    ("cuSOLVER", &["cusolver"]),
    ("cuSOLVERMg", &["cusolvermg"]),
    ("cuSPARSE", &["cusparse"]),
    ("cuSPARSELt", &["cusparselt"]),
    ("cuTENSOR", &["cutensor"]),
    ("libcu++", &["cuda/", "cuda::"]),
    ("nvGRAPH", &["nvgraph"]),
    ("nvJPEG", &["nvjpeg"]),
    ("the Video Codec SDK", &["cuvid", "nvcuvid", "nvencodeapi", "nvidia-encode"]),
];

/// The title of the library, such as "NPP" for `nppi.h`, `-lnppc`, `CUDA::nppc` or `lib64/libnppc.so`.
pub fn file_owner(word: &str) -> Option<&'static str> {
    let name = (include(word).is_some() || word.starts_with("cuda::"))
        .then_some(word)
        .or_else(|| linked_name(word))?
        .to_ascii_lowercase();
    let starts = OWNERS.iter().flat_map(|(title, starts)| starts.iter().map(move |start| (*title, start)));
    let fitting = starts.filter(|(_, start)| name.starts_with(*start));
    fitting.max_by_key(|(_, start)| start.len()).map(|(title, _)| title)
}

/// The name after `-l`, from any of the ways in which build files write it.
fn linked_name(word: &str) -> Option<&'static str> {
    let word = word.trim_matches(['"', '$', '{', '}']);
    let file = word.rsplit('/').next()?.strip_prefix("lib").and_then(|file| file.split('.').next());
    let variable = word.strip_prefix("CUDA_").and_then(|rest| rest.split("_LIBRAR").next());
    let spellings = [word.strip_prefix("-l"), word.strip_prefix("CUDA::"), file, variable, Some(word)];
    spellings.into_iter().flatten().find_map(link_library).map(|library| library.cuda)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Library;
    use crate::generated::{FAMILIES, LINK_LIBRARIES};

    #[test]
    fn every_linked_library_has_an_owner() {
        for library in LINK_LIBRARIES {
            assert!(file_owner(library.cuda).is_some(), "{}", library.cuda);
        }
    }

    #[test]
    fn owners_have_the_titles_that_names_have() {
        let titles: Vec<_> =
            FAMILIES.iter().map(|it| it.title).chain(Library::all().map(Library::cuda_name)).collect();
        let without_names = ["TensorRT", "libcu++"];
        for (title, _) in OWNERS {
            assert!(titles.contains(title) || without_names.contains(title), "{title}");
        }
    }

    #[test]
    fn all_spellings_of_a_file_have_one_owner() {
        let spellings =
            ["nppi.h", "-lnppc_static", "CUDA::nppif", "$(CUDA)/lib64/libnppc.so.12", "${CUDA_nppc_LIBRARY}"];
        assert_eq!(spellings.map(file_owner), [Some("NPP"); 5]);
        assert_eq!(
            ["-lcublasLt", "nppCount", "-lcuda_helpers"].map(file_owner),
            [Some("cuBLASLt"), None, None]
        );
    }
}
