//! A scratch project, and what the command line makes of it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use url::Url;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_hipify-ls");

pub const RENAMES: &str =
    "#include <cuda_runtime.h>\nvoid f(void* p) {\n  cudaMalloc(&p, 4);\n  cudaFree(p);\n}\n";
pub const WARP: &str = "__global__ void k(int* a) {\n  a[0] = __shfl_down_sync(0xffffffff, a[0], 1);\n  a[1] = __ballot_sync(0xffffffff, a[1]);\n}\n";
pub const BLOCKED: &str =
    "#include <hip/hip_runtime.h>\nvoid f() { cudaGraphicsVDPAURegisterVideoSurface(0, 0, 0); }\n";
pub const LATIN1: &[u8] = b"// caf\xE9\nvoid g(void* p) { /* \xE9 */ cudaFree(p); }\n";

pub type Tree = BTreeMap<PathBuf, Vec<u8>>;

pub struct Project {
    pub root: PathBuf,
    _scratch: tempfile::TempDir,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let project =
            Self { root: dunce::canonicalize(&scratch).unwrap().join("my port é"), _scratch: scratch };
        project.write("hipify.toml", "rocm = \"6.4\"\n");
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    /// A folder of this project, as an editor may open it.
    pub fn subfolder(&self, path: &str) -> Self {
        Self { root: self.root.join(path), ..Self::new(&[]) }
    }

    pub fn write(&self, path: impl AsRef<Path>, text: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn uri(&self, path: &str) -> Url {
        Url::from_file_path(self.root.join(path)).unwrap()
    }

    /// Every file but the undo records.
    pub fn tree(&self) -> Tree {
        let (mut tree, mut folders) = (Tree::new(), vec![self.root.clone()]);
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_file() {
                    tree.insert(path.strip_prefix(&self.root).unwrap().into(), fs::read(path).unwrap());
                } else if !path.ends_with(".hipify-undo") {
                    folders.push(path);
                }
            }
        }
        tree
    }

    pub fn copy(&self) -> Self {
        let copy = Self::new(&[]);
        self.tree().iter().for_each(|(path, text)| copy.write(path, text));
        copy
    }

    pub fn run(&self, args: &[&str]) -> Vec<u8> {
        let output = Command::new(PROGRAM).args(args).current_dir(&self.root).output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    /// What `convert` makes of a copy.
    pub fn converted(&self, path: &str) -> Tree {
        let copy = self.copy();
        copy.run(&["convert", "--in-place", path]);
        copy.tree()
    }

    pub fn check(&self, path: &str) -> Vec<Value> {
        serde_json::from_slice(&self.run(&["check", "--format", "json", path])).unwrap()
    }

    #[track_caller]
    pub fn assert_is(&self, expected: &Tree) {
        let shown = |tree: &Tree| -> Vec<_> {
            tree.iter().map(|(path, text)| format!("{}: {}", path.display(), text.escape_ascii())).collect()
        };
        assert_eq!(shown(&self.tree()), shown(expected));
    }
}
