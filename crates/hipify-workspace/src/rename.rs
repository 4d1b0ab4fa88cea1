//! The `rename-files` setting: which files move, and when that would break the build.

use std::collections::{HashMap, HashSet};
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
        let moved: Vec<_> =
            files.iter().filter(|file| file.renamed_to.is_some()).map(|file| &*file.path).collect();
        if let Some(other) = self.unselected_user_of(&moved) {
            return refuse(other, "renaming may concern this file too, so name the whole project".into());
        }
        if let Some((user, unit)) = self.user_of_unit_that_stays(files) {
            let why = if self.listing.file(&unit).is_none() {
                "is excluded"
            } else {
                "is not among the given paths"
            };
            return refuse(user, format!("it names {}, which {why} and cannot be renamed", unit.display()));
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

    /// A file outside the selection that names one of the `moved` files, or may find it by a pattern.
    fn unselected_user_of(&self, moved: &[&Path]) -> Option<&Path> {
        let names: HashSet<_> = moved.iter().filter_map(|path| path.file_name()).collect();
        let folders: HashSet<_> = moved.iter().flat_map(|path| path.ancestors().skip(1)).collect();
        let is_user = |file: &&SourceFile| {
            let folder = file.path.parent().unwrap_or(&file.path);
            let text = self.text(&file.path).ok().flatten().unwrap_or_default();
            let builds_moved_files = !file.kind.is_source() && folders.contains(folder);
            named_units(&text).any(|unit| {
                let is_its_own = self.listing.file(&folder.join(unit)).is_some_and(|file| !file.selected);
                !is_its_own
                    && (builds_moved_files || unit.file_name().is_some_and(|name| names.contains(name)))
            })
        };
        let mut others = self.listing.files.iter().filter(|file| !file.selected && !file.in_submodule);
        others.find(|file| !moved.is_empty() && is_user(file)).map(|file| &*file.path)
    }

    /// A file whose edits take a `.cu` file as renamed that this conversion cannot move, and that file.
    fn user_of_unit_that_stays<'f>(&self, files: &'f [FileChange]) -> Option<(&'f Path, PathBuf)> {
        let unconverted = self.unconverted_files().into_iter().map(|path| self.workspace.relative(&path));
        let unselected =
            self.listing.files.iter().filter(|file| !file.selected).map(|file| file.path.clone());
        let units = unconverted.chain(unselected).filter(|path| is_unit(path));
        let staying: HashMap<_, _> =
            units.filter_map(|path| Some((path.file_name()?.to_owned(), path))).collect();
        files.iter().filter(|_| !staying.is_empty()).find_map(|file| {
            let new_text = file.new_text();
            let still_named: HashSet<_> = named_units(&new_text).collect();
            let folder = file.path.parent()?;
            let is_moved = |unit: &Path| self.listing.file(&folder.join(unit)).is_some_and(|it| it.selected);
            let mut renamed =
                named_units(&file.old).filter(|unit| !still_named.contains(unit) && !is_moved(unit));
            Some((&*file.path, renamed.find_map(|unit| staying.get(unit.file_name()?))?.clone()))
        })
    }
}

/// The paths in `text` that end in `.cu`. Of a pattern such as `*.cu`, that is the ending alone.
fn named_units(text: &[u8]) -> impl Iterator<Item = &Path> {
    let words =
        text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric() && !b"_-+./".contains(byte));
    words.filter(|word| word.ends_with(b".cu")).filter_map(|word| word.to_path().ok())
}

fn is_unit(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cu"))
}
