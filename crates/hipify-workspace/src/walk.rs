//! Which files belong to a workspace.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use hipify_analysis::FileKind;
use ignore::{DirEntry, WalkBuilder, WalkState};
use rayon::prelude::*;

use crate::out_dir::OUTPUT_MARK;
use crate::{CONFIG_FILE, Problem, SourceFile, Workspace};

#[derive(Default)]
pub(crate) struct Listing {
    /// Sorted by path.
    pub files: Vec<SourceFile>,
    pub problems: Vec<Problem>,
    /// What was passed over on purpose, but might be missed.
    pub notes: Vec<Problem>,
    /// Files and folders that are not analysed, but that a copy of the project needs.
    pub companions: Vec<PathBuf>,
    /// Links to folders of the selection, each with its target.
    pub folder_links: Vec<(PathBuf, PathBuf)>,
}

/// With absolute paths.
enum Found {
    File(PathBuf, FileKind),
    Link(PathBuf),
    Companion(PathBuf),
    Output(PathBuf),
    Unreadable(PathBuf, String),
}

impl Workspace {
    /// The kind of a file that a scan would read. Reads ignore files; `path` need not exist.
    pub fn belongs(&self, path: &Path) -> Option<FileKind> {
        let kind = self.kind(path)?;
        let absolute = self.root().join(path);
        let inside = absolute.strip_prefix(self.root()).ok().filter(|path| !path.iter().any(is_hidden))?;
        let mut folders = inside.ancestors().skip(1).filter(|folder| *folder != Path::new(""));
        let left_out = self.is_excluded(inside, false)
            || folders.any(|folder| self.root().join(folder).join(OUTPUT_MARK).exists())
            || walker(self.root()).build_matchers().pop()?.matched(inside, false).is_ignore();
        (!left_out).then_some(kind)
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

    pub(crate) fn list(&self) -> Listing {
        let mut listing = Listing::default();
        let mut found = Vec::new();
        for folder in self.context.iter().filter(|folder| !self.selection.contains(folder)) {
            found.extend(self.walk(folder, self.is_common_ground(folder).then_some(1)));
        }
        // What the user names is read even if an ignore file covers it.
        for path in &self.selection {
            let mut note = |why| listing.notes.push(Problem::new(&self.relative(path), why));
            match self.kind(path) {
                _ if self.is_excluded(path, path.is_dir()) => note("the `exclude` setting covers it"),
                _ if path.is_dir() => found.extend(self.walk(path, None)),
                Some(_) if path.is_symlink() => found.push(Found::Link(path.clone())),
                Some(kind) if path.is_file() => found.push(Found::File(path.clone(), kind)),
                _ => found.push(Found::Unreadable(
                    path.clone(),
                    "not a source or build file; the `extensions` setting adds more kinds".into(),
                )),
            }
        }
        found.into_iter().for_each(|found| self.record(found, &mut listing));
        listing.files.extend(self.support_namesakes());
        listing.files.par_sort_by(|a, b| a.path.cmp(&b.path));
        listing.files.dedup_by(|a, b| a.path == b.path);
        for problems in [&mut listing.problems, &mut listing.notes] {
            problems.sort();
            problems.dedup();
        }
        listing
    }

    /// Even when ignored or excluded, these decide what the support header is called and holds.
    fn support_namesakes(&self) -> impl Iterator<Item = SourceFile> {
        let stem = hipify_analysis::support::FILE_NAME.trim_end_matches(".h");
        let entries = std::fs::read_dir(self.root()).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        names
            .filter(move |name| {
                name.starts_with(stem) && name.ends_with(".h") && self.root().join(name).is_file()
            })
            .map(|name| SourceFile { selected: false, ..SourceFile::new(name.into(), FileKind::Header) })
    }

    fn record(&self, found: Found, listing: &mut Listing) {
        let file = |path: &Path, kind| SourceFile {
            selected: self.is_selected(path),
            ..SourceFile::new(self.relative(path), kind)
        };
        match found {
            Found::File(path, kind) => listing.files.push(file(&path, kind)),
            Found::Link(path) => match (dunce::canonicalize(&path), self.kind(&path)) {
                (Ok(target), Some(kind)) if target.is_file() => {
                    listing
                        .files
                        .push(SourceFile { link_target: Some(self.relative(&target)), ..file(&path, kind) });
                }
                (Ok(target), _)
                    if target.is_dir() && self.is_selected(&path) && self.is_selected(&target) =>
                {
                    listing.folder_links.push((self.relative(&path), self.relative(&target)));
                }
                (Ok(target), _) if target.is_dir() && self.is_selected(&path) => {
                    listing.notes.push(Problem::new(
                        &self.relative(&path),
                        "a link to a folder outside the given paths",
                    ));
                }
                (Err(_), Some(_)) if self.is_selected(&path) => {
                    listing.notes.push(Problem::new(&self.relative(&path), "a link that leads nowhere"));
                }
                _ => {}
            },
            Found::Unreadable(path, why) if self.is_selected(&path) => {
                listing.problems.push(Problem::new(&self.relative(&path), why));
            }
            Found::Companion(path) if self.is_selected(&path) => listing.companions.push(path),
            Found::Unreadable(..) | Found::Companion(_) | Found::Output(_) => {}
        }
    }

    /// A file that lies loose in the home or the temporary folder has nothing to do with the projects there.
    fn is_common_ground(&self, folder: &Path) -> bool {
        let mut common = std::env::home_dir().into_iter().chain([std::env::temp_dir()]);
        !folder.join(CONFIG_FILE).exists()
            && (folder.parent().is_none()
                || common.any(|other| dunce::canonicalize(other).is_ok_and(|other| other == folder)))
    }

    fn walk(&self, start: &Path, depth: Option<usize>) -> Vec<Found> {
        let (sender, receiver) = mpsc::channel();
        walker(start).max_depth(depth).build_parallel().run(|| {
            Box::new(|entry| {
                let (found, next) = match entry {
                    Ok(entry) => self.visit(entry),
                    Err(error) => (unreadable(&error, start), WalkState::Continue),
                };
                if let Some(found) = found {
                    sender.send(found).expect("the receiver outlives the walk");
                }
                next
            })
        });
        let mut found: Vec<_> = receiver.try_iter().collect();
        let outputs: Vec<_> = found.extract_if(.., |found| matches!(found, Found::Output(_))).collect();
        found.retain(|found| !outputs.iter().any(|output| found.path().starts_with(output.path())));
        found
    }

    fn visit(&self, entry: DirEntry) -> (Option<Found>, WalkState) {
        let Some(file_type) = entry.file_type().filter(|_| entry.depth() > 0) else {
            return (None, WalkState::Continue);
        };
        if entry.file_name() == OUTPUT_MARK && entry.depth() > 1 {
            return (entry.path().parent().map(|folder| Found::Output(folder.into())), WalkState::Continue);
        }
        if is_hidden(entry.file_name()) || self.skipped.iter().any(|folder| folder == entry.path()) {
            return (None, WalkState::Skip);
        }
        if self.is_excluded(entry.path(), file_type.is_dir()) {
            return (Some(Found::Companion(entry.into_path())), WalkState::Skip);
        }
        let found = match self.kind(entry.path()) {
            _ if file_type.is_symlink() => Some(Found::Link(entry.into_path())),
            _ if !file_type.is_file() => None,
            Some(kind) => Some(Found::File(entry.into_path(), kind)),
            None => is_companion(entry.path()).then(|| Found::Companion(entry.into_path())),
        };
        (found, WalkState::Continue)
    }
}

impl Found {
    fn path(&self) -> &Path {
        let (Self::File(path, _)
        | Self::Link(path)
        | Self::Companion(path)
        | Self::Output(path)
        | Self::Unreadable(path, _)) = self;
        path
    }
}

/// The settings, and the templates from which a build makes sources and build files.
fn is_companion(path: &Path) -> bool {
    path.ends_with(CONFIG_FILE) || path.extension().is_some_and(|extension| extension == "in")
}

/// Obeys `.gitignore` in an unpacked archive too, but never one from above the repository or archive.
pub(crate) fn walker(start: &Path) -> WalkBuilder {
    let in_git = start.ancestors().any(|folder| folder.join(".git").exists());
    let mut builder = WalkBuilder::new(start);
    builder.hidden(false).require_git(in_git).parents(in_git).git_global(in_git);
    builder
}

pub(crate) fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// A bad line of an ignore file hides nothing, so only failures to read count.
fn unreadable(error: &ignore::Error, path: &Path) -> Option<Found> {
    match error {
        ignore::Error::WithPath { path, err } => unreadable(err, path),
        ignore::Error::WithDepth { err, .. } => unreadable(err, path),
        _ => error.io_error().map(|cause| Found::Unreadable(path.into(), cause.to_string())),
    }
}
