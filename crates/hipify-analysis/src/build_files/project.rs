//! What the build rules ask about the project's other files.

use std::path::Path;

use crate::{FileKind, Project};

/// Whether the file is C or C++ that, once converted, includes a header of ROCm's.
pub(super) fn is_host_code_with_hip(project: &Project, index: usize) -> bool {
    let is_gpu_header = |path: &str| path.starts_with("hip/") || hipify_mapping::include(path).is_some();
    let needs_hip = |file: usize| {
        let source = project.source(file);
        source.includes_runtime || source.includes.iter().any(|(path, _)| is_gpu_header(path))
    };
    matches!(FileKind::of(project.path(index)), Some(FileKind::Cpp | FileKind::C))
        && project.with_includes([index]).into_iter().any(needs_hip)
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// The indices of the files in `folder` and below it.
pub(super) fn files_below(project: &Project, folder: &Path) -> impl Iterator<Item = usize> {
    // Files are sorted by path, so these are neighbours.
    let prefix = folder.join("");
    let count = project.files().size_hint().0;
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = low.midpoint(high);
        if project.path(middle).as_os_str() < prefix.as_os_str() {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    (low..count).take_while(move |index| project.path(*index).starts_with(&prefix))
}
