//! What the build rules ask about the project's other files.

use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use hipify_mapping::{HEADER_NEEDS, HeaderNeed, IncludeTarget};

use super::{BuildFacts, Input};
use crate::FileKind;
use crate::index::{FileId, Index, Signs};

/// The index, to which it dereferences, and the facts of the build files.
#[derive(Debug, Default)]
pub(crate) struct Project {
    index: Index,
    /// In the order of the index's files.
    builds: Vec<Option<Arc<BuildFacts>>>,
}

impl Deref for Project {
    type Target = Index;

    fn deref(&self) -> &Index {
        &self.index
    }
}

impl Project {
    pub fn new(index: Index, builds: Vec<Option<Arc<BuildFacts>>>) -> Self {
        Self { index, builds }
    }

    pub(super) fn build(&self, file: FileId) -> Option<&BuildFacts> {
        self.builds[file.position()].as_deref()
    }

    /// The path of each include in `file` and in all that it includes.
    pub(super) fn included_paths(&self, file: FileId) -> Vec<&str> {
        let files = self.with_includes([file]);
        let includes = self.files_in(&files).flat_map(|file| &self.source(file).summary.includes);
        includes.map(|include| &*include.path).collect()
    }
}

/// Whether the file is C or C++ that, once converted, includes a header of ROCm's.
pub(super) fn is_host_code_with_hip(project: &Project, file: FileId) -> bool {
    let is_gpu_header = |path: &&str| path.starts_with("hip/") || hipify_mapping::include(path).is_some();
    matches!(FileKind::of(project.path(file)), Some(FileKind::Cpp | FileKind::C))
        && (project.signs_below(file).contains(Signs::DEVICE_CODE)
            || project.included_paths(file).iter().any(is_gpu_header))
}

/// A header of HIP's that g++ cannot compile, and that the file includes once it is converted.
pub(super) fn clang_only_header(input: &Input, file: FileId) -> Option<&'static str> {
    input.project.included_paths(file).into_iter().find_map(|path| {
        let converted = match hipify_mapping::include(path).map(|include| include.target) {
            Some(IncludeTarget::Path(hip)) => hip,
            _ => path.to_owned(),
        };
        HEADER_NEEDS.find(&converted, HeaderNeed::Clang, input.settings.rocm).map(|row| row.hip)
    })
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}
