//! Takes back the last conversion: through the editor in open documents, and on disk in the rest.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use hipify_analysis::Edit;
use hipify_workspace::{Error, Workspace};

use super::open_file::{self, OpenFiles};
use super::{Run, blocking, conclude, count};
use crate::features::edits::{self, FileEdit, Manner};
use crate::folder::{Folder, Job};
use crate::positions::{BOM, Positions};

pub async fn undo(run: &Run) -> Result<()> {
    let mut last_roots = run.session.conversion.try_lock().context("A conversion is still under way.")?;
    let mut folders = run.session.folders();
    if last_roots.is_empty() {
        folders = run.session.working_folders();
    } else {
        folders.retain(|folder| last_roots.iter().any(|root| root == folder.root()));
    }
    let (mut parts, mut edits) = (Vec::new(), Vec::new());
    for folder in folders {
        if let Some(buffers) = open_file::with_folder(run, &folder, restore_buffers).await? {
            let (paths, more): (Vec<_>, Vec<_>) = buffers.into_iter().unzip();
            parts.push((folder, paths));
            edits.extend(more);
        }
    }
    if parts.is_empty() {
        bail!("There is no conversion to undo.");
    }
    let is_current =
        |edit: &FileEdit| run.session.document(&edit.uri).is_ok_and(|it| Some(it.version) == edit.version);
    if !edits.iter().all(is_current)
        || !edits::apply(&run.session, "Undo the conversion", edits, Manner::Refactoring).await?
    {
        bail!("The editor's files changed in the meantime, so nothing was undone. Try again.");
    }

    let (restored, kept) = blocking(move || {
        let (mut restored, mut kept) = (0, Vec::new());
        for (folder, in_buffers) in parts {
            hipify_workspace::mark_restored(folder.root(), &in_buffers)?;
            let undone = hipify_workspace::undo(folder.root())?;
            undone.restored.iter().for_each(|path| folder.send(Job::Changed(folder.root().join(path))));
            restored += in_buffers.len() + undone.restored.len();
            kept.extend(undone.kept);
        }
        Ok((restored, kept))
    })
    .await?;
    if kept.is_empty() {
        last_roots.clear();
    }
    conclude(format!("Restored {}.", count(restored, "file")), &kept);
    Ok(())
}

/// The edits that restore the open documents. `None` if the folder has no conversion on record.
fn restore_buffers(
    run: &Run,
    folder: &Arc<Folder>,
    _: &Workspace,
    open: OpenFiles,
) -> Result<Option<Vec<(PathBuf, FileEdit)>>> {
    let changes = match hipify_workspace::last_changes(folder.root()) {
        Err(Error::NothingToUndo(_)) => return Ok(None),
        changes => changes?,
    };
    let mut edits = Vec::new();
    for change in changes {
        let Some((file, Some(text))) = open.get(&change.path).map(|file| (file, &file.text)) else {
            continue;
        };
        let old = str::from_utf8(change.old.strip_prefix(BOM).unwrap_or(&change.old));
        match old {
            Ok(old) if change.became(text) => {
                let whole = [Edit::replace(0..text.len(), old)];
                let whole = Positions::of_file(text, run.session.peer.counting).text_edits(&whole);
                edits.push((
                    change.path,
                    FileEdit { uri: file.uri.clone(), version: Some(file.version), edits: whole },
                ));
            }
            // Undo on disk would pull the file, and the header that it includes, from under the buffer.
            _ if !file.is_saved && *text != change.old => {
                bail!(
                    "{} has unsaved changes from after the conversion. Save or revert it first.",
                    change.path.display()
                );
            }
            _ => {}
        }
    }
    Ok(Some(edits))
}
