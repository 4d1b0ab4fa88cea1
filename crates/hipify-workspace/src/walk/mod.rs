//! Which files belong to a workspace.

mod folders;
mod ignored;
mod included;
mod unread;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use hipify_analysis::{FileKind, Layout};
use ignore::DirEntry;
use rayon::prelude::*;

use crate::out_dir::OUTPUT_MARK;
use crate::{CONFIG_FILE, Problem, SourceFile, Workspace, git, root};
use folders::Found;
pub(crate) use folders::{ignore_rules, is_hidden, walker};
use ignored::Ignored;
pub(crate) use included::IncludedFiles;

#[derive(Default)]
pub(crate) struct Listing {
    /// Sorted by path.
    pub files: Vec<SourceFile>,
    pub problems: Vec<Problem>,
    /// What was passed over on purpose, but might be missed.
    pub notes: Vec<Problem>,
    /// Files and folders that are not analysed, but that a copy of the project needs. Absolute.
    pub companions: Vec<PathBuf>,
    /// Links to folders of the selection, each with its target.
    pub folder_links: Vec<(PathBuf, PathBuf)>,
    /// The git submodules that were met. Absolute.
    pub submodules: HashSet<PathBuf>,
    /// Files whose names give no kind, which are read if a source includes them. Absolute.
    pub others: Vec<PathBuf>,
    pub ignored: Vec<Ignored>,
    pub layout: Layout,
}

impl Listing {
    pub fn file(&self, path: &Path) -> Option<&SourceFile> {
        self.files.binary_search_by(|file| file.path.as_path().cmp(path)).ok().map(|at| &self.files[at])
    }

    /// The innermost one, for an absolute path.
    pub fn submodule_around<'p>(&self, path: &'p Path) -> Option<&'p Path> {
        let mut folders = path.ancestors().take_while(|_| !self.submodules.is_empty());
        folders.find(|folder| self.submodules.contains(*folder))
    }

    pub fn sort(&mut self) {
        self.files.par_sort_by(|a, b| a.path.cmp(&b.path));
        self.files.dedup_by(|a, b| a.path == b.path);
        for problems in [&mut self.problems, &mut self.notes] {
            problems.sort();
            problems.dedup();
        }
    }
}

impl Workspace {
    /// The kind of a file that a scan would find by its name. Reads ignore files; `path` need not exist.
    ///
    /// A scan also reads what git tracks or a source includes, which only its [`crate::Index`] knows.
    pub fn belongs(&self, path: &Path) -> Option<FileKind> {
        let kind = self.kind(path)?;
        let absolute = self.root().join(path);
        let inside = absolute.strip_prefix(self.root()).ok().filter(|path| !path.iter().any(is_hidden))?;
        let mut folders = inside.ancestors().skip(1).filter(|folder| *folder != Path::new(""));
        let left_out = self.is_excluded(inside, false)
            || folders.any(|folder| self.root().join(folder).join(OUTPUT_MARK).exists())
            || ignore_rules(self.root()).matched(inside, false).is_ignore();
        (!left_out).then_some(kind)
    }

    /// Whether a file is checked and converted, and not only read for its facts. Reads `.gitmodules`.
    pub fn is_converted(&self, path: &Path) -> bool {
        let absolute = self.root().join(path);
        self.is_selected(&absolute) && git::submodule_around(&absolute).is_none_or(|it| self.names(&it))
    }

    /// The files at or below a companion's absolute path that belong in a copy.
    pub(crate) fn companion_files(&self, start: &Path) -> impl Iterator<Item = PathBuf> {
        let skipped = self.skipped.clone();
        let is_read = move |entry: &DirEntry| {
            let path = entry.path();
            !is_hidden(entry.file_name())
                && !skipped.iter().any(|folder| folder == path)
                && !path.join(OUTPUT_MARK).exists()
        };
        let is_output = start.join(OUTPUT_MARK).exists();
        let paths = walker(start).filter_entry(is_read).build().flatten().map(DirEntry::into_path);
        paths
            .take_while(move |_| !is_output)
            .filter(|path| path.is_file() && (self.kind(path).is_some() || is_companion(path)))
    }

    pub(crate) fn is_selected(&self, absolute: &Path) -> bool {
        // Sorted paths follow their folder directly, and no selected path lies in another.
        let after = self.selection.partition_point(|path| path.as_path() <= absolute);
        after.checked_sub(1).is_some_and(|at| absolute.starts_with(&self.selection[at]))
    }

    /// Whether the user named this absolute folder, or something in it.
    pub(crate) fn names(&self, folder: &Path) -> bool {
        let first = self.named.partition_point(|path| path.as_path() < folder);
        self.named.get(first).is_some_and(|path| path.starts_with(folder))
    }

    pub(crate) fn list(&self) -> Listing {
        let mut listing = Listing::default();
        let mut found = Vec::new();
        for folder in self.context.iter().filter(|folder| !self.named.contains(folder)) {
            found.extend(self.walk(folder, !root::is_common_ground(folder)));
        }
        // What the user names is read even if an ignore file covers it.
        for path in &self.named {
            let mut note = |why| listing.notes.push(Problem::new(&self.relative(path), why));
            match self.kind(path) {
                _ if self.is_excluded(path, path.is_dir()) => note("the `exclude` setting covers it"),
                _ if path.is_dir() => found.extend(self.walk(path, true)),
                Some(_) if path.is_symlink() => found.push(Found::Link(path.clone())),
                Some(kind) if path.is_file() => found.push(Found::File(path.clone(), kind)),
                _ => found.push(Found::Unreadable(
                    path.clone(),
                    "not a source or build file; the `extensions` setting adds more kinds".into(),
                )),
            }
        }

        let mut ignored = Vec::new();
        listing.submodules.extend(self.root().ancestors().skip(1).flat_map(git::submodules_of));
        for found in &mut found {
            match found {
                Found::Submodule(path) => drop(listing.submodules.insert(std::mem::take(path))),
                Found::Ignored(path) => ignored.push(std::mem::take(path)),
                _ => {}
            }
        }
        ignored.sort_unstable();
        ignored.dedup();
        found.extend(self.tracked_among(&ignored).into_iter().map(|path| match self.kind(&path) {
            _ if path.is_symlink() => Found::Link(path),
            Some(kind) => Found::File(path, kind),
            None => Found::Other(path),
        }));
        listing.ignored = ignored.into_par_iter().map(|path| self.look_into(path)).collect();
        found.into_iter().for_each(|found| self.record(found, &mut listing));
        listing.sort();
        listing
    }

    /// A submodule is another project's to change, unless the user names it.
    pub(crate) fn source_file(&self, absolute: &Path, kind: FileKind, listing: &Listing) -> SourceFile {
        let in_submodule = listing.submodule_around(absolute).is_some_and(|submodule| !self.names(submodule));
        SourceFile {
            selected: self.is_selected(absolute) && !in_submodule,
            in_submodule,
            ..SourceFile::new(self.relative(absolute), kind)
        }
    }

    fn record(&self, found: Found, listing: &mut Listing) {
        match found {
            Found::File(path, kind) => listing.files.push(self.source_file(&path, kind, listing)),
            Found::Link(path) => self.record_link(&path, listing),
            Found::Other(path) => {
                listing
                    .companions
                    .extend((is_companion(&path) && self.is_selected(&path)).then(|| path.clone()));
                listing.others.push(path);
            }
            Found::Excluded(path) if self.is_selected(&path) => listing.companions.push(path),
            Found::Unreadable(path, why) if self.is_selected(&path) => {
                listing.problems.push(Problem::new(&self.relative(&path), why));
            }
            Found::Excluded(_) | Found::Unreadable(..) | Found::Ignored(_) | Found::Submodule(_) => {}
        }
    }

    fn record_link(&self, path: &Path, listing: &mut Listing) {
        let mut note = |why| listing.notes.push(Problem::new(&self.relative(path), why));
        match (dunce::canonicalize(path), self.kind(path)) {
            (Ok(target), Some(kind)) if target.is_file() => {
                let mut link = self.source_file(path, kind, listing);
                link.in_submodule |= self.source_file(&target, kind, listing).in_submodule;
                link.selected &= !link.in_submodule;
                listing.files.push(SourceFile { link_target: Some(self.relative(&target)), ..link });
            }
            _ if !self.is_selected(path) => {}
            (Ok(target), _) if target.is_dir() && self.is_selected(&target) => {
                listing.folder_links.push((self.relative(path), self.relative(&target)));
            }
            (Ok(target), _) if target.is_dir() => note("a link to a folder outside the given paths"),
            (Err(_), Some(_)) => note("a link that leads nowhere"),
            _ => {}
        }
    }
}

/// The settings, and the templates from which a build makes sources and build files.
fn is_companion(path: &Path) -> bool {
    path.ends_with(CONFIG_FILE) || path.extension().is_some_and(|extension| extension == "in")
}
