//! Files that are converted one by one, each carrying the support code that it needs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use hipify_analysis::{Edit, FileKind};

use crate::walk::Listing;
use crate::{Analyzed, Monitor, Overlays, Result, Scan, Snapshot, SourceFile, Workspace, source};

impl Workspace {
    /// Converts the selected files, whatever their names, and hands each to `visit` with its edits.
    ///
    /// No folder is walked, since a script may call this for every file of a large tree. The facts come
    /// from these files and from what they include in quotes, beside them or in `include_folders`.
    pub fn convert_standalone<T: Send>(
        &self,
        include_folders: &[PathBuf],
        monitor: &dyn Monitor,
        visit: impl Fn(&Analyzed, &[Edit]) -> T + Sync,
    ) -> Result<Scan<T>> {
        let (listing, texts) = self.with_includes(include_folders);
        let snapshot = Snapshot::gather(self, listing, texts, 0, monitor)?;
        snapshot.each_text(snapshot.selected_files(), monitor, |file, text, input| {
            let analysis = hipify_analysis::analyze(text, input)?;
            let edits = analysis.standalone_conversion(input.project.support_pieces());
            Ok(visit(&Analyzed { file, text, analysis }, &edits))
        })
    }

    fn with_includes(&self, include_folders: &[PathBuf]) -> (Listing, Overlays) {
        // The toolkit's own headers would make every CUDA name look like the project's.
        let is_toolkit = |path: &Path| path.ancestors().any(|folder| folder.join("driver_types.h").exists());
        let (mut listing, mut texts) = (Listing::default(), Overlays::new());
        let mut seen: HashSet<_> = self.selection.iter().cloned().collect();
        let mut queue = self.selection.clone();
        while let Some(path) = queue.pop() {
            let kind = self.kind(&path).unwrap_or(FileKind::Header);
            let file = SourceFile {
                selected: self.is_selected(&path),
                ..SourceFile::new(self.relative(&path), kind)
            };
            if let Ok(Some(text)) = source::read(&path) {
                let folders = path.parent().into_iter().chain(include_folders.iter().map(PathBuf::as_path));
                for name in quoted_includes(&text) {
                    let found =
                        folders.clone().find_map(|folder| dunce::canonicalize(folder.join(name)).ok());
                    queue.extend(
                        found.filter(|found| {
                            seen.insert(found.clone()) && found.is_file() && !is_toolkit(found)
                        }),
                    );
                }
                texts.insert(file.path.clone(), text);
            }
            listing.files.push(file);
        }
        listing.files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        (listing, texts)
    }
}

fn quoted_includes(text: &[u8]) -> impl Iterator<Item = &Path> {
    memchr::memmem::find_iter(text, "include").filter_map(|at| {
        let quoted = text[at + "include".len()..].trim_ascii_start().strip_prefix(b"\"")?;
        quoted[..quoted.find_byteset("\"\n")?].to_path().ok()
    })
}
