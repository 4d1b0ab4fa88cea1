//! Names what holds CUDA and was not read.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use hipify_analysis::FileKind;
use rayon::prelude::*;

use super::{Ignored, Listing};
use crate::{Problem, Workspace, source};

impl Workspace {
    /// `included` are the files that only an include led to.
    pub(crate) fn unread_cuda(&self, listing: &Listing, included: &[PathBuf]) -> Vec<Problem> {
        let ignored = listing.ignored.par_iter().filter_map(|ignored| self.ignored_cuda(ignored, listing));
        let templates =
            listing.companions.par_iter().filter_map(|path| self.template_with_cuda(path, listing));
        let outside =
            included.par_iter().filter(|path| path.starts_with("..") && holds_cuda(&self.root().join(path)));
        let why = "it is included and holds CUDA, but lies outside the given paths";
        ignored.chain(templates).chain(outside.map(|path| Problem::new(path, why))).collect()
    }

    fn ignored_cuda(&self, ignored: &Ignored, listing: &Listing) -> Option<Problem> {
        if !self.source_file(&ignored.path, FileKind::Header, listing).selected {
            return None;
        }
        let example = ignored.files.par_iter().find_first(|path| {
            self.kind(path).is_some_and(FileKind::is_source)
                && listing.file(&self.relative(path)).is_none()
                && holds_cuda(path)
        })?;
        let place = example.strip_prefix(&ignored.path).ok().filter(|inside| *inside != Path::new(""));
        let place = place.map(|inside| format!(", as in {}", inside.display())).unwrap_or_default();
        let why = format!("an ignore file covers it, but it holds CUDA{place}; name it, or `exclude` it");
        Some(Problem::new(&self.relative(&ignored.path), why))
    }

    /// A file such as `kernel.cu.in`, from which the build makes a source.
    fn template_with_cuda(&self, path: &Path, listing: &Listing) -> Option<Problem> {
        let is_unread = path.extension()? == "in"
            && self.kind(&path.with_extension(""))?.is_source()
            && !self.is_excluded(path, false)
            && self.source_file(path, FileKind::Header, listing).selected
            && listing.file(&self.relative(path)).is_none();
        let why = "this template holds CUDA; add its ending to the `extensions` setting, or `exclude` it";
        (is_unread && holds_cuda(path)).then(|| Problem::new(&self.relative(path), why))
    }
}

/// A quick look, for files that are not analysed.
fn holds_cuda(path: &Path) -> bool {
    let Ok(Some(text)) = source::read(path) else { return false };
    let is_cudas = |word: &[u8]| {
        word == b"__global__" || hipify_mapping::name(word).is_some_and(|entry| entry.hip != Some(entry.cuda))
    };
    !text.contains_str("hip/hip_runtime")
        && text.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_').any(is_cudas)
}
