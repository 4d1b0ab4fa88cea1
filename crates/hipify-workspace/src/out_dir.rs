//! A converted copy in another folder.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use hipify_analysis::FileKind;
use hipify_analysis::support::Pieces;

use crate::write::{self, Record, Write};
use crate::{Error, FileChange, Monitor, Outcome, Problem, Result, Snapshot, SupportChange, Tally};

/// Lies in an output folder inside the input, so that later runs pass over that folder too.
pub(crate) const OUTPUT_MARK: &str = ".hipify-output";

pub struct ConvertedCopy {
    pub tally: Tally,
    /// Input files that were refused, and are not in the copy.
    pub problems: Vec<Problem>,
    /// Its paths are relative to the output folder.
    pub outcome: Outcome,
}

impl Snapshot<'_> {
    /// Writes the selected files, converted or not, to `folder`, which comes from
    /// [`crate::Workspace::reserve_output`]. What this overwrites there, [`crate::undo`] restores.
    pub fn write_copy(&self, folder: &Path, monitor: &dyn Monitor) -> Result<ConvertedCopy> {
        let root = self.workspace.root();
        let copied = self.workspace.relative(&self.workspace.copied_folder);
        let in_copy = |path: &Path| path.strip_prefix(&copied).unwrap_or(path).to_owned();
        let scan = self.analyze(self.selected_files(), monitor, |analyzed| {
            // What was searched of such a file may be a narrowed form of its bytes.
            let is_unconverted = analyzed.file.kind == FileKind::Unconverted;
            let change = FileChange::of(analyzed, self);
            let raw = is_unconverted.then(|| fs::read(root.join(&change.path)).ok()).flatten();
            let write =
                Write::over(folder, &in_copy(change.new_path()), raw.unwrap_or_else(|| change.new_text()));
            (write.permissions_of(root.join(&change.path)), change.pieces, change.tally)
        })?;
        let tally = scan.results.iter().map(|result| result.2).sum();
        let project = self.index.project();
        let pieces = scan.results.iter().fold(Pieces::NONE, |pieces, result| pieces | result.1);
        let mut writes: Vec<_> = scan.results.into_iter().map(|result| result.0).collect();

        let mut problems = scan.problems;
        for file in self.unconverted_files() {
            let path = self.workspace.relative(&file);
            match fs::read(&file) {
                Ok(text) => writes.push(Write::over(folder, &in_copy(&path), text).permissions_of(file)),
                Err(error) => problems.push(Problem::new(&path, error)),
            }
        }

        // The copy's support header is the input's, renewed, with what the conversion adds.
        let grown = SupportChange::adding(root, &project, pieces)?;
        if let Some(SupportChange { path, new, .. }) = grown {
            let path = in_copy(&path);
            writes.retain(|write| write.path != path);
            writes.push(Write::over(folder, &path, new).essential());
        }

        let mut paths = HashSet::new();
        if let Some(write) = writes.iter().find(|write| !paths.insert(&write.path)) {
            return Err(Error::NothingWritten(Problem::new(&write.path, "two files would get this name")));
        }
        let is_fresh = fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none());
        write::create_folders(folder)?;
        if is_fresh && self.workspace.context.iter().any(|input| folder.starts_with(input)) {
            // It comes first, so that the run after a killed one does not take the copy for input.
            let mark = b"hipify-ls wrote this folder, and passes over it when it reads the one above.\n";
            let path = folder.join(OUTPUT_MARK);
            fs::write(&path, mark).map_err(Error::io(&path))?;
            write::give_to_owner_of_folder(&path);
        }
        let mut outcome = write::commit(folder, writes, Record::IfOverwriting)?;
        for (link, target) in &self.listing.folder_links {
            outcome.failed.extend(
                link_folder(folder, &in_copy(link), &in_copy(target))
                    .err()
                    .map(|error| Problem::new(link, error)),
            );
        }
        Ok(ConvertedCopy { tally, problems, outcome })
    }

    /// The absolute paths of the files that a build needs as they are: excluded ones, templates and submodules.
    pub(crate) fn unconverted_files(&self) -> BTreeSet<PathBuf> {
        let workspace = self.workspace;
        let companions = self.listing.companions.iter().flat_map(|start| workspace.companion_files(start));
        let in_submodules =
            self.listing.files.iter().filter(|file| file.in_submodule && !file.path.starts_with(".."));
        let in_submodules = in_submodules.map(|file| workspace.root().join(&file.path));
        let is_converted =
            |path: &PathBuf| self.listing.file(&workspace.relative(path)).is_some_and(|file| file.selected);
        companions
            .chain(in_submodules)
            .filter(|path| workspace.is_selected(path) && !is_converted(path))
            .collect()
    }
}

/// Makes the link anew, so that it leads to the converted folder and not back to the input.
fn link_folder(root: &Path, link: &Path, target: &Path) -> io::Result<()> {
    #[cfg(unix)]
    use std::os::unix::fs::symlink;
    #[cfg(windows)]
    use std::os::windows::fs::symlink_dir as symlink;

    let parent = link.parent().unwrap_or(link);
    if link.ancestors().any(|path| root.join(path).is_symlink()) || !root.join(target).exists() {
        return Ok(());
    }
    fs::create_dir_all(root.join(parent))?;
    symlink(Path::new(".").join(pathdiff::diff_paths(target, parent).unwrap_or_default()), root.join(link))
}
