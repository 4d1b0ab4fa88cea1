//! Takes the support header back when the user undoes the fixes that it was written for.
//!
//! The header is written on disk, outside the editor's own undo history. So each such fix is remembered
//! by the text before and after it, and the header follows the documents between the two.

use std::fs;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use hipify_analysis::support::Pieces;
use hipify_workspace::{Index, SupportChange, source};
use serde::{Deserialize, Serialize};

use crate::positions::BOM;

/// Stands for a text. It passes through the client inside a code action.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Fingerprint {
    digest: u64,
    names_header: bool,
}

impl Fingerprint {
    fn of(text: &[u8], header: &Path) -> Self {
        /// JavaScript's numbers hold 53 bits.
        const EXACT_IN_JSON: u64 = (1 << 53) - 1;
        let text = text.strip_prefix(BOM).unwrap_or(text);
        let name = header.file_name().unwrap_or_default().as_encoded_bytes();
        Self {
            digest: rustc_hash::FxBuildHasher.hash_one(text) & EXACT_IN_JSON,
            names_header: memchr::memmem::find(text, name).is_some(),
        }
    }
}

/// A document's text before and after a fix.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Step {
    before: Fingerprint,
    after: Fingerprint,
}

impl Step {
    pub fn new(before: &[u8], after: &[u8], header: &Path) -> Self {
        Self { before: Fingerprint::of(before, header), after: Fingerprint::of(after, header) }
    }

    /// Whether a text has the fix. `None` if the text does not tell.
    fn is_made_in(self, text: Fingerprint) -> Option<bool> {
        // A fix that needs only a piece leaves the text alone, and is never undone.
        if text == self.after || self.before == self.after {
            Some(true)
        } else if text == self.before || self.after.names_header && !text.names_header {
            Some(false)
        } else {
            (text.names_header && !self.before.names_header).then_some(true)
        }
    }
}

/// A fix in one document that needs pieces of the support header.
pub struct Fix {
    pub path: PathBuf,
    pub pieces: Pieces,
    pub step: Step,
}

/// The fixes since the first that changed the header.
pub struct SupportHistory {
    header: PathBuf,
    /// The header before that fix, if there was one.
    original: Option<Vec<u8>>,
    started: SystemTime,
    /// What the header holds, unless another program has changed it.
    written: Option<Vec<u8>>,
    /// What has been added to the original.
    pieces: Pieces,
    /// Each with whether it is still made.
    fixes: Vec<(Fix, bool)>,
}

impl SupportHistory {
    /// Writes what `fix` needs, and remembers it. Gives the change, if one was needed.
    pub fn add(
        history: &mut Option<Self>,
        root: &Path,
        index: &Index,
        fix: Fix,
    ) -> Result<Option<SupportChange>> {
        history.take_if(|history| !history.is_ours(root));
        let change = SupportChange::adding(root, &index.project(), fix.pieces)?;
        if let Some(change) = &change {
            change.write(root)?;
            let started = root.join(&change.path).metadata()?.modified()?;
            let history = history.get_or_insert_with(|| Self {
                header: change.path.clone(),
                original: change.old.clone(),
                started,
                written: None,
                pieces: Pieces::NONE,
                fixes: Vec::new(),
            });
            history.written = Some(change.new.clone());
        }
        if let Some(history) = history {
            history.pieces |= fix.pieces;
            history.fixes.push((fix, true));
        }
        Ok(change)
    }

    pub fn header(&self) -> &Path {
        &self.header
    }

    pub fn concerns(&self, path: &Path) -> bool {
        self.fixes.iter().any(|(fix, _)| fix.path == path)
    }

    /// Notes which of a document's fixes `text` has. True if that has changed.
    pub fn follow(&mut self, path: &Path, text: &[u8]) -> bool {
        let (text, mut has_changed) = (Fingerprint::of(text, &self.header), false);
        for (fix, is_made) in self.fixes.iter_mut().filter(|(fix, _)| fix.path == path) {
            let is_made_now = fix.step.is_made_in(text).unwrap_or(*is_made);
            has_changed |= std::mem::replace(is_made, is_made_now) != is_made_now;
        }
        has_changed
    }

    /// Makes the header the original with what the remaining fixes need.
    pub fn update_header(&mut self, root: &Path, index: &Index) -> Result<()> {
        let made = self.fixes.iter().filter(|(_, is_made)| *is_made);
        let wanted = made.fold(Pieces::NONE, |pieces, (fix, _)| pieces | fix.pieces);
        let is_ours = self.is_ours(root);
        if is_ours && !wanted.contains(self.pieces) && !self.is_needed_on_disk(root, index) {
            let path = root.join(&self.header);
            if let Some(written) = &self.written {
                match &self.original {
                    Some(original) => drop(hipify_workspace::rewrite_file(&path, written, original, None)?),
                    None => fs::remove_file(&path)?,
                }
            }
            (self.written, self.pieces) = (self.original.clone(), Pieces::NONE);
        }
        if !self.pieces.contains(wanted) {
            if let Some(change) = SupportChange::adding(root, &index.project(), wanted)? {
                change.write(root)?;
                if is_ours {
                    self.written = Some(change.new);
                }
            }
            self.pieces |= wanted;
        }
        Ok(())
    }

    fn is_ours(&self, root: &Path) -> bool {
        fs::read(root.join(&self.header)).ok() == self.written
    }

    /// Whether a saved file may use what was added: the fix was saved, or another program converted a file.
    fn is_needed_on_disk(&self, root: &Path, index: &Index) -> bool {
        let may_need = |path: &Path| {
            let absolute = root.join(path);
            let is_older =
                || absolute.metadata().and_then(|it| it.modified()).is_ok_and(|at| at < self.started);
            if self.original.is_some() && is_older() {
                return false;
            }
            let text =
                Fingerprint::of(&source::read(&absolute).ok().flatten().unwrap_or_default(), &self.header);
            let first_fix = self.fixes.iter().map(|(fix, _)| fix).find(|fix| fix.path == path);
            text.names_header && first_fix.is_none_or(|fix| fix.step.before != text)
        };
        index.files().any(|(path, _)| path != self.header && may_need(path))
    }
}
