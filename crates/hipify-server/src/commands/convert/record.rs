//! Makes the undo record hold what the editor wrote, which may differ from the plan: the user can untick
//! edits in the preview, and a save can trim or format a file.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use hipify_analysis::Edit;
use hipify_workspace::{FileChange, Resaved, SupportChange};
use lsp_types::Url;

use super::part::{self, Part};
use crate::commands::open_file::as_saved;
use crate::document::Key;
use crate::session::Session;

#[derive(Default)]
pub struct LastConversion {
    /// The roots that it changed.
    pub roots: Vec<PathBuf>,
    /// The files that the editor has not saved yet, by their absolute paths.
    unsaved: HashMap<PathBuf, Unsaved>,
}

struct Unsaved {
    root: PathBuf,
    path: PathBuf,
    converted: Vec<u8>,
}

impl LastConversion {
    /// Rewrites the editor's share of each plan as what the editor made of it. True if the two differ.
    pub fn take_in(&mut self, session: &Session, parts: &mut [Part], could_untick: bool) -> Result<bool> {
        let mut next = Self::default();
        let mut differs = false;
        for Part { folder, plan, open, on_disk } in parts {
            let planned = plan.files.len();
            plan.files.retain_mut(|file| {
                if on_disk.contains(&file.path) {
                    return true;
                }
                let (absolute, open) = (folder.root().join(&file.path), open.get(&file.path));
                let disk_before = open.map_or(Some(&file.old), |open| open.on_disk.as_ref());
                let disk_now = std::fs::read(&absolute).ok();
                let saved = disk_now.clone().filter(|now| Some(now) != disk_before && *now != file.old);
                let is_saved = saved.is_some();
                // Only an editor with a preview is known to send its changes before its answer.
                let written = saved.or_else(|| {
                    if !could_untick {
                        return Some(file.new_text());
                    }
                    let uri = open.map_or_else(|| folder.uri(&file.path), |open| open.uri.clone());
                    Some(as_saved(session.document(&uri).ok()?.text().to_vec(), disk_now.as_deref()))
                });
                let Some(written) = written.filter(|written| *written != file.old) else { return false };
                differs |= replace_result(file, &written);
                if !is_saved {
                    let (root, path) = (folder.root().to_owned(), file.path.clone());
                    next.unsaved.insert(absolute, Unsaved { root, path, converted: written });
                }
                true
            });
            if plan.files.len() < planned {
                differs = true;
                let project = folder.view().index.project();
                plan.support = SupportChange::adding(folder.root(), &project, part::pieces(&plan.files))?;
            }
            if !plan.is_empty() {
                next.roots.push(folder.root().to_owned());
            }
        }
        if !next.roots.is_empty() {
            *self = next;
        }
        Ok(differs)
    }
}

/// True if `written` is not what the file's edits give.
fn replace_result(file: &mut FileChange, written: &[u8]) -> bool {
    let other = str::from_utf8(written).ok().filter(|_| written != file.new_text());
    other.map(|text| file.edits = vec![Edit::replace(0..file.old.len(), text)]).is_some()
}

/// The first save of a converted buffer may trim or format it. A change of white space alone is no edit
/// that undo must spare.
pub fn record_save(session: &Session, uri: &Url) {
    let (Ok(mut last), Some(absolute)) = (session.conversion.try_lock(), Key::of(uri).real_path()) else {
        return;
    };
    let Some(Unsaved { root, path, converted }) = last.unsaved.remove(&absolute) else { return };
    let Ok(saved) = std::fs::read(&absolute) else { return };
    let is_visible = |byte: &&u8| !byte.is_ascii_whitespace();
    if saved != converted
        && saved.iter().filter(is_visible).eq(converted.iter().filter(is_visible))
        && let Err(error) = hipify_workspace::mark_resaved(&root, &[Resaved { path, converted, saved }])
    {
        tracing::warn!("undo may take the save of {} for an edit: {error}", absolute.display());
    }
}
