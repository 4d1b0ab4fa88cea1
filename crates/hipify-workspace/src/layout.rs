//! Where the support header lies, and what else the analysis must know of the file system.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use hipify_analysis::{FileKind, Layout, SupportPlace, support};

use crate::walk::Listing;
use crate::{CONFIG_FILE, SourceFile, Workspace};

impl Workspace {
    /// Lays out a listing of the whole project, and adds the files that are or could be its support header.
    pub(crate) fn lay_out(&self, listing: &mut Listing) {
        let mut links: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for file in listing.files.iter().filter(|file| !file.path.starts_with("..")) {
            if let Some(target) = &file.link_target {
                links.entry(target.clone()).or_default().push(file.path.clone());
            }
        }
        let support_place = self.support_place(listing);
        // Even when ignored or excluded, these decide what the support header is called and holds.
        let candidates = match &support_place {
            SupportPlace::Chosen(path) => vec![path.clone()],
            SupportPlace::InFolder(folder) => self.usual_support_headers(folder),
        };
        for path in candidates.into_iter().filter(|path| self.root().join(path).is_file()) {
            // Every part of a project shares the header, so every run keeps it up.
            let is_kept_up = !self.is_excluded(&path, false)
                && fs::read(self.root().join(&path)).is_ok_and(|text| support::is_generated(&text));
            match listing.files.binary_search_by(|file| file.path.cmp(&path)) {
                Ok(at) => listing.files[at].selected |= is_kept_up,
                Err(at) => listing.files.insert(
                    at,
                    SourceFile { selected: is_kept_up, ..SourceFile::new(path, FileKind::Header) },
                ),
            }
        }
        listing.layout = Layout { support_place, links, has_all_files: true };
    }

    fn support_place(&self, listing: &Listing) -> SupportPlace {
        // A submodule must hold its header itself, wherever the project around it keeps its own.
        if let Some(path) = self.support_header.as_ref().and_then(|path| path.strip_prefix(self.root()).ok())
        {
            let path: PathBuf = path.components().collect();
            let is_file = FileKind::of(&path).is_some_and(FileKind::is_source);
            return SupportPlace::Chosen(if is_file { path } else { path.join(support::FILE_NAME) });
        }
        let is_only_marked_by_git =
            self.root().join(".git").exists() && !self.root().join(CONFIG_FILE).exists();
        if !is_only_marked_by_git || !self.usual_support_headers(Path::new("")).is_empty() {
            return SupportPlace::default();
        }
        // Beside the sources, the header is within reach of `git apply` in their folder.
        let mut sources = listing.files.iter().filter(|file| file.kind.is_source() && !file.in_submodule);
        let (first, last) = (sources.next(), sources.next_back());
        let mut folders = first.into_iter().flat_map(|first| first.path.ancestors().skip(1));
        let folder = folders.find(|folder| last.is_none_or(|last| last.path.starts_with(folder)));
        SupportPlace::InFolder(
            folder.filter(|folder| !folder.starts_with("..")).map(Path::to_owned).unwrap_or_default(),
        )
    }

    fn usual_support_headers(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.root().join(folder)).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        names.filter(|name| support::is_usual_name(name)).map(|name| folder.join(name)).collect()
    }
}
