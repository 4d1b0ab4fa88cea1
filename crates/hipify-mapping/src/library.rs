//! The libraries of CUDA that have a counterpart.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Library {
    Runtime,
    Driver,
    Device,
    Rtc,
    Complex,
    Blas,
    BlasLt,
    Fft,
    Rand,
    Sparse,
    Solver,
    Dnn,
    Tensor,
    Cub,
    Thrust,
    Nccl,
    Nvtx,
    File,
}

struct About {
    library: Library,
    key: &'static str,
    cuda: &'static str,
    hip: &'static str,
    docs: &'static str,
}

macro_rules! about {
    ($($library:ident $key:literal $cuda:literal $hip:literal $project:literal,)*) => {
        &[$(About {
            library: Library::$library,
            key: $key,
            cuda: $cuda,
            hip: $hip,
            docs: concat!("https://rocm.docs.amd.com/projects/", $project, "/en/latest/"),
        }),*]
    };
}

/// In the order of the enum.
const ABOUT: &[About] = about! {
    Runtime "runtime" "CUDA runtime" "HIP runtime" "HIP",
    Driver "driver" "CUDA driver" "HIP runtime" "HIP",
    Device "device" "CUDA device API" "HIP device API" "HIP",
    Rtc "rtc" "NVRTC" "hipRTC" "HIP",
    Complex "complex" "cuComplex" "hipComplex" "HIP",
    Blas "blas" "cuBLAS" "hipBLAS" "hipBLAS",
    BlasLt "blas-lt" "cuBLASLt" "hipBLASLt" "hipBLASLt",
    Fft "fft" "cuFFT" "hipFFT" "hipFFT",
    Rand "rand" "cuRAND" "hipRAND" "hipRAND",
    Sparse "sparse" "cuSPARSE" "hipSPARSE" "hipSPARSE",
    Solver "solver" "cuSOLVER" "hipSOLVER" "hipSOLVER",
    Dnn "dnn" "cuDNN" "MIOpen" "MIOpen",
    Tensor "tensor" "cuTENSOR" "hipTensor" "hipTensor",
    Cub "cub" "CUB" "hipCUB" "hipCUB",
    Thrust "thrust" "Thrust" "rocThrust" "rocThrust",
    Nccl "nccl" "NCCL" "RCCL" "rccl",
    Nvtx "nvtx" "NVTX" "ROCTX" "roctracer",
    File "file" "cuFile" "hipFile" "hipFile",
};

impl Library {
    pub fn all() -> impl Iterator<Item = Self> {
        ABOUT.iter().map(|about| about.library)
    }

    /// Such as "blas-lt": how the data files name it.
    pub fn key(self) -> &'static str {
        ABOUT[self as usize].key
    }

    /// Such as "cuBLAS".
    pub fn cuda_name(self) -> &'static str {
        ABOUT[self as usize].cuda
    }

    /// Such as "hipBLAS".
    pub fn hip_name(self) -> &'static str {
        ABOUT[self as usize].hip
    }

    /// AMD's documentation of the library.
    pub fn docs_url(self) -> &'static str {
        ABOUT[self as usize].docs
    }
}

impl std::str::FromStr for Library {
    type Err = String;

    fn from_str(key: &str) -> Result<Self, String> {
        Self::all().find(|library| library.key() == key).ok_or_else(|| format!("`{key}` is not a library"))
    }
}
