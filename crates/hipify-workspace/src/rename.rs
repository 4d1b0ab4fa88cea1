//! The `rename-files` setting: which files move, and when that would break the build.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use crate::{Error, FileChange, Problem, Result, Snapshot, SourceFile};

impl Snapshot<'_> {
    /// Like the rules that edit what names a file, this lets it keep its name if the new one is taken.
    pub(crate) fn new_name(&self, path: &Path) -> Option<PathBuf> {
        let moves = self.workspace.settings().rename_files && is_unit(path);
        moves.then(|| path.with_extension("hip")).filter(|new| !self.index.contains(new))
    }

    /// The files that keep their names although they should move.
    pub fn unrenamed(&self) -> impl Iterator<Item = Problem> {
        let files = self.selected_files().filter(|_| self.workspace.settings().rename_files);
        let stuck = files.filter(|file| is_unit(&file.path) && self.new_name(&file.path).is_none());
        stuck.map(|file| {
            Problem::new(&file.path, format!("{} exists", file.path.with_extension("hip").display()))
        })
    }

    /// The edits take every other `.cu` file as renamed, so one that stays would break the build.
    pub(crate) fn check_renames(&self, files: &[FileChange], problems: &[Problem]) -> Result<()> {
        let refuse = |path, why: String| Err(Error::NothingWritten(Problem::new(path, why)));
        if let Some(problem) = problems.first() {
            return refuse(&problem.path, format!("{}, and files are renamed all or none", problem.message));
        }
        let is_affected = |file: &&SourceFile| {
            is_unit(&file.path)
                || self.text(&file.path).is_ok_and(|text| text.is_some_and(|text| text.contains_str(".cu")))
        };
        let mut others = self.listing.files.iter().filter(|file| !file.selected && !files.is_empty());
        if let Some(other) = others.find(is_affected) {
            return refuse(
                &other.path,
                "renaming may concern this file too, so name the whole project".into(),
            );
        }
        let excluded = self.listing.companions.iter().flat_map(|start| self.workspace.companion_files(start));
        for path in excluded.filter(|path| is_unit(path)) {
            let name = path.file_name().unwrap_or_default().as_encoded_bytes();
            if let Some(user) =
                files.iter().find(|file| file.old.contains_str(name) && !file.new_text().contains_str(name))
            {
                return refuse(
                    &user.path,
                    format!(
                        "it names {}, which is excluded and cannot be renamed",
                        self.workspace.relative(&path).display()
                    ),
                );
            }
        }
        let mut taken = HashSet::new();
        for (file, new) in files.iter().filter_map(|file| Some((file, file.renamed_to.as_ref()?))) {
            if !taken.insert(new) || self.workspace.root().join(new).symlink_metadata().is_ok() {
                return refuse(&file.path, format!("cannot be renamed, since {} exists", new.display()));
            }
        }
        let is_moved = |path: &PathBuf| taken.contains(&path.with_extension("hip"));
        match self.listing.files.iter().find(|file| file.link_target.as_ref().is_some_and(is_moved)) {
            Some(link) => refuse(&link.path, "this link would break when its target is renamed".into()),
            None => Ok(()),
        }
    }
}

fn is_unit(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cu"))
}
