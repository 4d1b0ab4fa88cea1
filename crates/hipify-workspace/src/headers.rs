//! The folder of generated headers that lets CUDA sources build for AMD unchanged.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use hipify_analysis::CompatHeader;
use hipify_analysis::support::{self, Pieces, above_banner, fingerprint, is_generated};

use crate::write::{self, Record, Write};
use crate::{Error, Monitor, Outcome, Problem, Result, Snapshot};

pub struct HeaderPlan {
    folder: PathBuf,
    writes: Vec<Write<'static>>,
    /// Sources that could not be read, so that the headers may lack their names.
    pub problems: Vec<Problem>,
}

impl Snapshot<'_> {
    /// Compares the headers that the selected files need with those in `folder`.
    pub fn plan_headers(&self, folder: &Path, monitor: &dyn Monitor) -> Result<HeaderPlan> {
        let merged = Mutex::new(CompatHeader::default());
        let sources = self.distinct_files().filter(|file| file.kind.is_source());
        let scan = self.each_text(sources, monitor, |_, text, input| {
            let header = CompatHeader::of(text, input)?;
            let mut merged = merged.lock().expect("merging does not panic");
            *merged = std::mem::take(&mut *merged).merge(header);
            Ok(())
        })?;
        let merged = merged.into_inner().expect("merging does not panic");
        let present = files_in(folder);
        let wanted = self.headers_for_own_files(folder, &present).fold(merged, CompatHeader::merge).files();

        let mut writes = stale_files(present, &wanted);
        for (path, text) in wanted {
            let mut write = Write::over(folder, &path, text.clone().into_bytes()).essential();
            let refuse = |why| Err(Error::NothingWritten(Problem::new(&folder.join(&path), why)));
            match write.old.as_deref() {
                Some(old) if !is_generated(old) => {
                    return refuse(
                        "hipify-ls did not generate this file, but needs its name; move it or choose another folder",
                    );
                }
                // A checkout or a formatter may have been at it.
                Some(old) if fingerprint(&old[above_banner(old).len()..]) == fingerprint(text.as_bytes()) => {
                    continue;
                }
                Some(old) if support::Header::read(old).is_some_and(|header| header.is_edited()) => {
                    return refuse(
                        "its code was edited, and would be lost; delete the file to have it written anew",
                    );
                }
                Some(old) => write.new = Some([above_banner(old), text.as_bytes()].concat().into()),
                None => {}
            }
            writes.push(write);
        }
        writes.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(HeaderPlan { folder: folder.to_owned(), writes, problems: scan.problems })
    }

    /// The walk passes over the output folder, but the user may keep headers of their own there.
    fn headers_for_own_files(
        &self,
        folder: &Path,
        present: &[(PathBuf, Vec<u8>)],
    ) -> impl Iterator<Item = CompatHeader> {
        let project = self.index.project();
        present.iter().filter_map(move |(path, text)| {
            let path = self.workspace.relative(&folder.join(path));
            let kind = self.workspace.kind(&path).filter(|kind| kind.is_source())?;
            CompatHeader::of(text, &self.workspace.input(&path, kind, &project)).ok()
        })
    }
}

impl HeaderPlan {
    /// The files to make, change or remove, relative to the folder.
    pub fn outdated(&self) -> impl Iterator<Item = &Path> {
        self.writes.iter().map(|write| write.path.as_path())
    }

    pub fn write(self) -> Result<Outcome> {
        write::create_folders(&self.folder)?;
        write::commit(&self.folder, self.writes, Record::Never)
    }
}

/// Removals of the generated files that no source needs any more. A support header is `convert`'s.
fn stale_files(present: Vec<(PathBuf, Vec<u8>)>, wanted: &[(PathBuf, String)]) -> Vec<Write<'static>> {
    let is_stale = |(path, old): &(PathBuf, Vec<u8>)| {
        wanted.iter().all(|file| file.0 != *path) && is_generated(old) && Pieces::in_header(old).is_none()
    };
    let removal =
        |(path, old): (PathBuf, Vec<u8>)| Write { old: Some(old.into()), ..Write::new(&path, None, None) };
    present.into_iter().filter(is_stale).map(removal).collect()
}

/// Each text file below `folder`, with its path from there.
fn files_in(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = ignore::WalkBuilder::new(folder).standard_filters(false).hidden(true).build().flatten();
    entries
        .filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file()))
        .filter_map(|entry| {
            Some((
                entry.path().strip_prefix(folder).ok()?.to_owned(),
                crate::source::read(entry.path()).ok()??,
            ))
        })
        .collect()
}
