//! Copies of real projects, and generated CUDA.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use hipify_analysis::FileKind;

use super::measure::megabytes;

pub struct Corpus {
    pub root: PathBuf,
    /// The C, C++ and CUDA files, relative to the root.
    pub sources: Vec<PathBuf>,
    pub files: usize,
    pub bytes: usize,
}

impl Corpus {
    /// Copies the files of `folders` of the wanted kinds, so that every tool gets the same input.
    pub fn copy(folders: &[PathBuf], root: PathBuf, wanted: fn(FileKind) -> bool) -> anyhow::Result<Self> {
        remove(&root)?;
        let mut corpus = Self { root, sources: Vec::new(), files: 0, bytes: 0 };
        for (number, folder) in folders.iter().enumerate() {
            let place = if folders.len() > 1 { number.to_string() } else { String::new() };
            corpus
                .add(folder, place.as_ref(), wanted)
                .with_context(|| format!("cannot copy {}", folder.display()))?;
        }
        anyhow::ensure!(corpus.files > 0, "there are no source files in {folders:?}");
        corpus.sources.sort();
        Ok(corpus)
    }

    fn add(&mut self, folder: &Path, place: &Path, wanted: fn(FileKind) -> bool) -> anyhow::Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (path, file_type) = (place.join(entry.file_name()), entry.file_type()?);
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            if file_type.is_dir() {
                self.add(&entry.path(), &path, wanted)?;
            } else if let Some(kind) = FileKind::of(&path).filter(|&kind| file_type.is_file() && wanted(kind))
            {
                let text = fs::read(entry.path())?;
                write(&self.root.join(&path), &text)?;
                (self.files, self.bytes) = (self.files + 1, self.bytes + text.len());
                self.sources.extend(kind.is_source().then_some(path));
            }
        }
        Ok(())
    }
}

impl std::fmt::Display for Corpus {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} files, {:.1} MB", self.files, megabytes(self.bytes))
    }
}

pub fn write(path: &Path, text: impl AsRef<[u8]>) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, text)
}

pub fn remove(folder: &Path) -> std::io::Result<()> {
    if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) }
}

pub const PREAMBLE: &str = "#include <cuda_runtime.h>\n#include <cstdio>\n\n";

/// A kernel and its host code, with a CUDA name on every fourth line.
const UNIT: &str = r#"// Sums the squares of a slice, one partial sum to a block.
__global__ void sum_squares_NUMBER(const float* values, float* sums, int count) {
    __shared__ float partial[256];
    int index = blockIdx.x * blockDim.x + threadIdx.x;
    float value = index < count ? values[index] : 0.0f;
    partial[threadIdx.x] = value * value;
    __syncthreads();
    for (int stride = blockDim.x / 2; stride >= 32; stride /= 2) {
        if (threadIdx.x < stride) {
            partial[threadIdx.x] += partial[threadIdx.x + stride];
        }
        __syncthreads();
    }
    float sum = partial[threadIdx.x];
    for (int offset = 16; offset > 0; offset /= 2) {
        sum += __shfl_down_sync(0xffffffff, sum, offset);
    }
    if (threadIdx.x == 0) {
        sums[blockIdx.x] = sum;
    }
}

bool run_NUMBER(const float* host, float* result, int count, cudaStream_t stream) {
    const int blocks = (count + 255) / 256;
    float* values = nullptr;
    float* sums = nullptr;
    cudaMalloc(&values, count * sizeof(float));
    cudaMalloc(&sums, blocks * sizeof(float));
    cudaMemcpyAsync(values, host, count * sizeof(float), cudaMemcpyHostToDevice, stream);
    sum_squares_NUMBER<<<blocks, 256, 0, stream>>>(values, sums, count);
    const bool launched = cudaGetLastError() == cudaSuccess;
    if (!launched) {
        std::printf("launch NUMBER failed\n");
    }
    cudaMemcpy(result, sums, blocks * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(values);
    cudaFree(sums);
    return launched;
}

"#;

/// A file of about this many lines.
pub fn program(lines: usize) -> String {
    let units =
        (0..lines.div_ceil(UNIT.lines().count())).map(|number| UNIT.replace("NUMBER", &number.to_string()));
    std::iter::once(PREAMBLE.to_owned()).chain(units).collect()
}
