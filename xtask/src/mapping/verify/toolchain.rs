//! ROCm's compiler and CUDA's headers, in a scratch folder.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use hipify_mapping::{IncludeTarget, Library, Release, Version};

use super::declarations::Declarations;
use crate::tools;

/// A GPU that has textures and CUDA's fp8 encoding, so that no probe fails for want of them.
pub const ARCH: &str = "gfx90a";

/// The headers that declare the functions, types and values of the tables.
pub const HEADERS: &[&str] = &[
    "cuda_runtime.h",
    "cuda.h",
    "cuda_profiler_api.h",
    "cudaProfiler.h",
    "cuda_fp16.h",
    "cuda_bf16.h",
    "cuda_fp8.h",
    "cuComplex.h",
    "nvrtc.h",
    "cublas_v2.h",
    "cublasLt.h",
    "cufft.h",
    "cufftXt.h",
    "curand.h",
    "curand_kernel.h",
    "cusparse.h",
    "cusolverDn.h",
    "cusolverRf.h",
    "cusolverSp.h",
    "nvToolsExt.h",
];

/// The libraries that probes are linked with, and the name after `-l`.
const BINARIES: &[(&[Library], &str)] = &[
    (&[Library::Runtime, Library::Driver, Library::Device, Library::Complex], "amdhip64"),
    (&[Library::Rtc], "hiprtc"),
    (&[Library::Blas], "hipblas"),
    (&[Library::BlasLt], "hipblaslt"),
    (&[Library::Fft], "hipfft"),
    (&[Library::Rand], "hiprand"),
    (&[Library::Sparse], "hipsparse"),
    (&[Library::Solver], "hipsolver"),
    (&[Library::Nvtx], "roctx64"),
];

pub struct Toolchain<'a> {
    pub rocm: Version,
    pub include_dir: &'a Path,
    pub folder: &'a Path,
    /// Those of [`BINARIES`] that are installed.
    binaries: Vec<&'static (&'static [Library], &'static str)>,
}

impl<'a> Toolchain<'a> {
    pub fn new(include_dir: &'a Path, cuda: &Path, folder: &'a Path) -> Result<Self> {
        // Clang takes a folder for a CUDA toolkit only if it has these.
        for part in ["bin", "lib64", "nvvm/libdevice"] {
            fs::create_dir_all(folder.join("toolkit").join(part))?;
        }
        let cuda = cuda
            .canonicalize()
            .with_context(|| format!("cannot find CUDA's headers in {}", cuda.display()))?;
        tools::run(tools::command("ln", folder).arg("-sfn").arg(cuda).arg("toolkit/include"))?;
        let mut toolchain = Self { rocm: release(include_dir)?, include_dir, folder, binaries: Vec::new() };
        for binary in BINARIES {
            let link = ["-shared", "-o", "/dev/null", "-x", "c", "/dev/null", &format!("-l{}", binary.1)];
            if toolchain
                .command("amdclang++")
                .args(link)
                .arg(toolchain.library_path())
                .output()?
                .status
                .success()
            {
                toolchain.binaries.push(binary);
            }
        }
        Ok(toolchain)
    }

    pub fn command(&self, program: &str) -> Command {
        match env::var_os("HIPIFY_ROCM").filter(|prefix| !prefix.is_empty()) {
            Some(prefix) => {
                let mut command = tools::command(prefix, self.folder);
                command.arg(program);
                command
            }
            None => tools::command(program, self.folder),
        }
    }

    /// A distribution may ship headers of another release where it has no binary.
    pub fn has_binary(&self, library: Library) -> bool {
        self.binaries.iter().any(|(libraries, _)| libraries.contains(&library))
    }

    pub fn link_flags(&self) -> impl Iterator<Item = String> {
        self.binaries.iter().map(|(_, name)| format!("-l{name}")).chain([self.library_path()])
    }

    fn library_path(&self) -> String {
        format!("-L{}", self.include_dir.with_file_name("lib").display())
    }

    pub fn write(&self, file: &str, text: &str) -> Result<PathBuf> {
        let path = self.folder.join(file);
        fs::create_dir_all(path.parent().unwrap_or(self.folder))?;
        fs::write(&path, text)?;
        Ok(path)
    }

    /// What Clang prints for a CUDA file that includes `headers`, and goes on with `code`.
    pub fn read_cuda(&self, headers: &[&str], code: &str, flags: &[&str]) -> Result<String> {
        self.write("read.cu", &(includes(headers) + code + "\n"))?;
        let mode =
            ["-x", "cuda", "--cuda-host-only", "--cuda-path=toolkit", "-nocudalib", "-std=c++17", "-w"];
        // Otherwise rocThrust would come before CUDA's Thrust.
        tools::output(
            self.command("amdclang++").args(mode).arg("-isystemtoolkit/include").args(flags).arg("read.cu"),
        )
    }

    pub fn cuda_declarations(&self) -> Result<Declarations> {
        Ok(Declarations::read(&self.read_cuda(HEADERS, "", DUMP)?, &self.read_cuda(HEADERS, "", MACROS)?))
    }

    pub fn hip_declarations(&self) -> Result<Declarations> {
        let targets = HEADERS.iter().filter_map(|cuda| match hipify_mapping::include(cuda)?.target {
            IncludeTarget::Path(hip) => Some(hip),
            _ => None,
        });
        self.write("read.hip", &includes(&targets.collect::<Vec<_>>()))?;
        let read = |flags| {
            let mode =
                ["--cuda-host-only", &format!("--offload-arch={ARCH}"), "-DHIPBLAS_V2", "-std=c++17", "-w"];
            tools::output(self.command("amdclang++").args(mode).args(flags).arg("read.hip"))
        };
        Ok(Declarations::read(&read(DUMP)?, &read(MACROS)?))
    }
}

const DUMP: &[&str] = &["-fsyntax-only", "-fno-color-diagnostics", "-Xclang", "-ast-dump"];
const MACROS: &[&str] = &["-E", "-dM"];

pub fn includes(headers: &[impl AsRef<str>]) -> String {
    headers.iter().map(|header| format!("#include <{}>\n", header.as_ref())).collect()
}

fn release(include_dir: &Path) -> Result<Version> {
    let path = include_dir.join("hip/hip_version.h");
    let text = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    Release::of_version_header(&text).with_context(|| format!("{} does not give the version", path.display()))
}
