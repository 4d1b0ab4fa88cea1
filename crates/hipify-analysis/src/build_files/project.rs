//! What the build rules ask about the project's other files.

use std::ops::Range;
use std::path::Path;

use hipify_mapping::{HEADER_NEEDS, HeaderNeed, IncludeTarget};

use crate::{FileKind, Input, Project};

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

/// A header of HIP's that g++ cannot compile, and that the file includes once it is converted.
pub(super) fn clang_only_header(input: &Input, index: usize) -> Option<&'static str> {
    let need = |path: &str| {
        let converted = match hipify_mapping::include(path).map(|include| include.target) {
            Some(IncludeTarget::Path(hip)) => hip,
            _ => path.to_owned(),
        };
        HEADER_NEEDS.find(&converted, HeaderNeed::Clang, input.settings.rocm).map(|row| row.hip)
    };
    let project = input.project;
    let needed_by = |file| project.source(file).includes.iter().find_map(|(path, _)| need(path));
    project.with_includes([index]).into_iter().find_map(needed_by)
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// The indices of the files in `folder` and below it, which are neighbours because files are sorted.
pub(super) fn files_below(project: &Project, folder: &Path) -> Range<usize> {
    let first_where = |test: &dyn Fn(&Path) -> bool| {
        let (mut low, mut high) = (0, project.files().size_hint().0);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if test(project.path(middle)) { (low, middle) } else { (middle + 1, high) };
        }
        low
    };
    let prefix = folder.join("");
    let is_not_before = |path: &Path| path.as_os_str() >= prefix.as_os_str();
    first_where(&is_not_before)..first_where(&|path| is_not_before(path) && !path.starts_with(folder))
}
