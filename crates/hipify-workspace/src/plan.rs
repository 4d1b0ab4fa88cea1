//! What a conversion would change.

use std::path::{Path, PathBuf};

use hipify_analysis::support::{self, Pieces};
use hipify_analysis::{Edit, Project};
use rayon::prelude::*;

use crate::write::{self, Record, Write};
use crate::{Analyzed, Error, Monitor, Outcome, Problem, Result, Snapshot, Tally, source};

#[derive(Clone, Debug)]
pub struct Plan {
    root: PathBuf,
    /// Sorted by path.
    pub files: Vec<FileChange>,
    /// Present if the support header must be made or grow.
    pub support: Option<SupportChange>,
    pub tally: Tally,
    /// Files that the plan leaves as they are, although they may hold CUDA.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug)]
pub struct FileChange {
    pub path: PathBuf,
    /// Set by `rename-files`. There may be no edits then.
    pub renamed_to: Option<PathBuf>,
    /// The bytes that the edits apply to: the overlay's, if there was one.
    pub old: Vec<u8>,
    pub edits: Vec<Edit>,
    pub pieces: Pieces,
    pub tally: Tally,
}

impl FileChange {
    pub(crate) fn of(analyzed: Analyzed, snapshot: &Snapshot) -> Self {
        let Analyzed { file, text, analysis } = analyzed;
        let change = analysis.conversion();

        Self {
            path: file.path.clone(),
            renamed_to: snapshot.new_name(&file.path),
            old: text.to_vec(),
            edits: change.edits,
            pieces: change.pieces,
            tally: Tally::of_file(&analysis.findings),
        }
    }

    pub fn new_text(&self) -> Vec<u8> {
        hipify_analysis::apply(&self.old, &self.edits)
    }

    pub fn new_path(&self) -> &Path {
        self.renamed_to.as_deref().unwrap_or(&self.path)
    }
}

#[derive(Clone, Debug)]
pub struct SupportChange {
    pub path: PathBuf,
    pub old: Option<Vec<u8>>,
    pub new: Vec<u8>,
}

impl SupportChange {
    /// The support header with `pieces` added and its stale ones renewed, or `None` if the one on disk has them.
    pub fn adding(root: &Path, project: &Project, pieces: Pieces) -> Result<Option<Self>> {
        if pieces.is_empty() {
            return Ok(None);
        }
        let path = project.support_path().to_owned();
        let absolute = root.join(&path);
        if absolute.symlink_metadata().is_err() {
            return Ok(Some(Self { path, old: None, new: support::render(pieces).into() }));
        }
        let old = source::read(&absolute).ok().flatten().unwrap_or_default();
        let Some(header) = support::Header::read(&old) else {
            let why = "this file is not the generated support header, but has its name; rename it";
            return Err(Error::NothingWritten(Problem::new(&path, why)));
        };
        let new = (!header.pieces().contains(pieces))
            .then(|| hipify_analysis::apply(&old, &header.renewal(pieces)));
        Ok(new.map(|new| Self { path, old: Some(old), new }))
    }

    /// Writes it for a single fix. `undo` does not take this back.
    pub fn write(&self, root: &Path) -> Result<()> {
        write::commit(root, vec![self.as_write()], Record::Never).map(drop)
    }

    pub(crate) fn as_write(&self) -> Write<'_> {
        Write::new(&self.path, self.old.as_deref(), Some(self.new.as_slice().into())).essential()
    }
}

impl Snapshot<'_> {
    /// Plans the conversion of the selected files in place. Nothing is written.
    pub fn plan(&self, monitor: &dyn Monitor) -> Result<Plan> {
        let (root, rename_files) = (self.workspace.root(), self.workspace.settings().rename_files);
        let scan = self.scan(monitor, |analyzed| {
            let is_link = analyzed.file.link_target.is_some();
            let change = FileChange::of(analyzed, self);
            let is_change = !change.edits.is_empty() || change.renamed_to.is_some();
            (change.tally, change.pieces, is_change.then_some((change, is_link)))
        })?;
        let tally = scan.results.iter().map(|result| result.0).sum();
        // A file with no edits may still need the support header to grow.
        let pieces = scan.results.iter().fold(Pieces::NONE, |pieces, result| pieces | result.1);
        let (mut files, mut problems) = (Vec::new(), scan.problems);
        for (change, is_link) in scan.results.into_iter().filter_map(|result| result.2) {
            if is_link {
                problems.push(Problem::new(&change.path, "a link to a file that is not among those given"));
            } else {
                files.push(change);
            }
        }
        if rename_files {
            self.check_renames(&files, &problems)?;
        }

        let support = SupportChange::adding(root, &self.index.project(), pieces)?;
        // A header that grows is renewed by the same change.
        files.retain(|file| support.as_ref().is_none_or(|support| support.path != file.path));
        Ok(Plan { root: root.to_owned(), files, support, tally, problems })
    }
}

impl Plan {
    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.support.is_none()
    }

    /// Writes the chosen files and the support header as one conversion that [`crate::undo`] takes back.
    /// A file is written only if it still holds [`FileChange::old`].
    ///
    /// The files that are not chosen are taken to be left to an editor. They are recorded too, so undo
    /// restores them once they are saved as planned. Remove from [`Self::files`] what nobody will convert.
    pub fn write(&self, chosen: impl Fn(&FileChange) -> bool) -> Result<Outcome> {
        let all_or_none = self.files.iter().any(|file| file.renamed_to.is_some());
        let new_texts: Vec<_> = self.files.par_iter().map(FileChange::new_text).collect();
        let mut writes: Vec<_> = self.support.iter().map(SupportChange::as_write).collect();
        for (file, new) in self.files.iter().zip(new_texts) {
            let (old, new) = (Some(file.old.as_slice()), Some(new.into()));
            let steps = match &file.renamed_to {
                None => vec![Write::new(&file.path, old, new)],
                Some(path) => vec![
                    Write::new(path, None, new).moved_from(self.root.join(&file.path)),
                    Write::new(&file.path, old, None),
                ],
            };
            let record_only = !chosen(file);
            writes.extend(steps.into_iter().map(|step| Write {
                essential: all_or_none,
                record_only,
                ..step
            }));
        }
        write::commit(&self.root, writes, Record::Always)
    }
}
