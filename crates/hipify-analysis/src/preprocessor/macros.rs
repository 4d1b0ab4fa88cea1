//! What the macros that conditions test stand for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MacroKind {
    /// Defined by HIP's headers in every AMD build.
    AmdPlatform,
    /// Defined by HIP's compiler, and so not in files that a host compiler builds.
    HipCompiler,
    HipDevicePass,
    /// Says something of the AMD target that we do not know: `__gfx90a__`, `HIP_VERSION_MINOR`.
    AmdDetail,
    /// A project's own switch for AMD builds, such as `USE_ROCM`.
    AmdSwitch,
    /// Defined by HIP's NVIDIA back end.
    NvidiaPlatform,
    CudaCompiler,
    CudaArch,
    /// The version of CUDA or of one of its libraries.
    CudaVersion,
    /// A project's own switch for NVIDIA builds, such as `USE_CUDA`.
    NvidiaSwitch,
    /// Defined by an editor's parser.
    Editor,
    Other,
}

impl MacroKind {
    pub fn is_gpu_compiler(self) -> bool {
        matches!(self, Self::CudaCompiler | Self::HipCompiler)
    }

    /// Whoever tests such a macro has thought of AMD.
    pub fn is_about_hip(self) -> bool {
        use MacroKind::*;
        matches!(self, AmdPlatform | HipCompiler | HipDevicePass | AmdDetail | AmdSwitch | NvidiaPlatform)
    }
}

pub(crate) fn macro_kind(name: &str) -> MacroKind {
    match name {
        "__HIP_PLATFORM_AMD__" => MacroKind::AmdPlatform,
        // HIP stopped defining it with ROCm 6.0.
        "__HIP_PLATFORM_HCC__" => MacroKind::AmdSwitch,
        "__HIP_PLATFORM_NVIDIA__" | "__HIP_PLATFORM_NVCC__" => MacroKind::NvidiaPlatform,
        "__HIPCC__" | "__HIP__" | "__AMDGCN__" | "__AMDGPU__" => MacroKind::HipCompiler,
        "__HIP_DEVICE_COMPILE__" => MacroKind::HipDevicePass,
        "__CUDACC__" | "__NVCC__" | "__CUDA__" => MacroKind::CudaCompiler,
        "__INTELLISENSE__" | "__CDT_PARSER__" | "__JETBRAINS_IDE__" | "__CLION_IDE__" | "__RESHARPER__" => {
            MacroKind::Editor
        }
        "__CUDA_ARCH__" | "CUB_PTX_ARCH" => MacroKind::CudaArch,
        "__CUDA_API_VERSION" | "CUDA_VERSION" | "CUDART_VERSION" | "CUBLAS_VERSION" | "CUFFT_VERSION"
        | "CURAND_VERSION" | "CUSPARSE_VERSION" | "CUSOLVER_VERSION" | "CUB_VERSION"
        | "CUB_MAJOR_VERSION" | "CUB_MINOR_VERSION" => MacroKind::CudaVersion,
        _ if [
            "__CUDACC_VER_",
            "CUBLAS_VER_",
            "CUFFT_VER_",
            "CURAND_VER_",
            "CUSPARSE_VER_",
            "CUSOLVER_VER_",
        ]
        .iter()
        .any(|prefix| name.starts_with(prefix)) =>
        {
            MacroKind::CudaVersion
        }
        _ if ["__gfx", "__GFX", "__AMDGCN_", "__HIP_ARCH_", "__HIP_NO_", "HIP_VERSION", "ROCM_VERSION"]
            .iter()
            .any(|prefix| name.starts_with(prefix)) =>
        {
            MacroKind::AmdDetail
        }
        _ if is_switch(name, &["HIP", "ROCM", "AMDGPU", "HIPBLAS"]) => MacroKind::AmdSwitch,
        _ if is_switch(name, &["CUDA", "NVIDIA"]) => MacroKind::NvidiaSwitch,
        _ => MacroKind::Other,
    }
}

/// `USE_ROCM`, `APP_ENABLE_HIP`, `HIP_ENABLED`; not `HIP_CHECK`, `NO_HIP` or the guard `UTIL_HIP_H`.
fn is_switch(name: &str, vendors: &[&str]) -> bool {
    const BEFORE: &[&str] = &[
        "USE", "USING", "WITH", "HAVE", "HAS", "ENABLE", "ENABLED", "BUILD", "BACKEND", "TARGET", "PLATFORM",
        "IS", "GPU",
    ];
    const AFTER: &[&str] = &["ENABLED", "ENABLE", "BACKEND", "BUILD", "FOUND", "SUPPORT", "AVAILABLE"];
    let mut parts = name.trim_matches('_').rsplit('_');
    match (parts.next(), parts.next()) {
        (Some(only), None) => vendors.contains(&only),
        (Some(last), Some(before)) => {
            vendors.contains(&last) && BEFORE.contains(&before)
                || vendors.contains(&before) && AFTER.contains(&last)
        }
        _ => false,
    }
}
