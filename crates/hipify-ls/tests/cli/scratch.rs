//! A scratch project, and runs of the program in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_hipify-ls");

pub const CUDA: &str = "#include <cuda_runtime.h>\nvoid f(void* p) { cudaFree(p); }\n";
pub const HIP: &str = "#include <hip/hip_runtime.h>\nvoid f(void* p) { hipFree(p); }\n";
/// Has an error on line 2, column 12.
pub const UNSUPPORTED: &str =
    "#include <hip/hip_runtime.h>\nvoid f() { cudaGraphConditionalHandleCreate(); }\n";
/// Needs the support header.
pub const WARP: &str =
    "#include <cuda_runtime.h>\n__global__ void k(int* p) { *p = __shfl_down_sync(0xffffffff, *p, 1); }\n";

pub type Tree = BTreeMap<PathBuf, Vec<u8>>;

pub struct Scratch(tempfile::TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub bytes: Vec<u8>,
    pub out: String,
    pub err: String,
}

impl Scratch {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let scratch = Self(tempfile::Builder::new().prefix("hipify").tempdir().unwrap());
        files.iter().for_each(|(path, text)| scratch.write(path, text));
        scratch
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, text: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn has(&self, path: &str) -> bool {
        self.path(path).symlink_metadata().is_ok()
    }

    /// Every plain file, hidden ones too.
    pub fn tree(&self) -> Tree {
        let (mut tree, mut folders) = (Tree::new(), vec![PathBuf::new()]);
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(self.path(&folder)).unwrap().map(Result::unwrap) {
                let (path, kind) = (folder.join(entry.file_name()), entry.file_type().unwrap());
                if kind.is_dir() {
                    folders.push(path);
                } else if kind.is_file() {
                    tree.insert(path, fs::read(entry.path()).unwrap());
                }
            }
        }
        tree
    }

    /// [`Self::tree`] without the undo records.
    pub fn sources(&self) -> Tree {
        self.tree().into_iter().filter(|(path, _)| !path.starts_with(".hipify-undo")).collect()
    }

    /// The name of the scratch folder.
    #[cfg(target_os = "linux")]
    pub fn name(&self) -> std::borrow::Cow<'_, str> {
        self.0.path().file_name().unwrap().to_string_lossy()
    }

    #[track_caller]
    pub fn git(&self, words: &str) {
        Ran::of(self.command("git").args(words.split(' '))).exits(0);
    }

    /// Runs in the scratch folder, where no ROCm is installed.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("ROCM_PATH", self.path("no-rocm"))
            .env_remove("CLICOLOR_FORCE");
        command
    }

    /// `words` are split at spaces.
    pub fn run(&self, words: &str) -> Ran {
        Ran::of(self.command(PROGRAM).args(words.split_whitespace()))
    }

    #[track_caller]
    pub fn ok(&self, words: &str) -> Ran {
        self.run(words).exits(0)
    }

    #[track_caller]
    pub fn ok_in(&self, folder: &str, words: &str) -> Ran {
        Ran::of(self.command(PROGRAM).current_dir(self.path(folder)).args(words.split_whitespace())).exits(0)
    }

    /// The paths that have findings.
    pub fn flagged(&self, words: &str) -> Vec<String> {
        let findings = self.run(&format!("check --format json {words}")).json();
        let mut paths: Vec<String> =
            findings.as_array().unwrap().iter().map(|found| found["path"].as_str().unwrap().into()).collect();
        paths.dedup();
        paths
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("this test needs {command:?}: {error}"));
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code(),
            out: text(&output.stdout),
            err: text(&output.stderr),
            bytes: output.stdout,
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.out.contains(text) || self.err.contains(text),
            "no {text:?} in:\n{}{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn omits(self, text: &str) -> Self {
        assert!(
            !self.out.contains(text) && !self.err.contains(text),
            "{text:?} in:\n{}{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}:\n{}{}", self.out, self.err))
    }
}
