//! Takes back the last conversion: through the editor in open documents, and on disk in the rest.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use hipify_analysis::Edit;
use hipify_workspace::{Error, Problem, Resaved, Workspace};

use super::open_file::{self, OpenFiles};
use super::{Changed, LastConversion, Rename, Run, blocking, conclude, count, show_notes};
use crate::features::edits::{self, FileEdit, Manner};
use crate::folder::{Folder, Job};
use crate::positions::{BOM, Positions};

/// An open document that the editor restores.
struct Buffer {
    path: PathBuf,
    old: Vec<u8>,
    converted: Vec<u8>,
    on_disk: Option<Vec<u8>>,
}

pub async fn undo(run: &Run) -> Result<Changed> {
    let mut last = run.lock_conversion()?;
    let mut folders = run.session.folders();
    if last.roots.is_empty() {
        folders = run.session.working_folders();
    } else {
        folders.retain(|folder| last.roots.iter().any(|root| root == folder.root()));
    }
    let (mut parts, mut edits) = (Vec::new(), Vec::new());
    for folder in folders {
        if let Some(buffers) = open_file::with_folder(run, &folder, restore_buffers).await? {
            let (buffers, more): (Vec<_>, Vec<_>) = buffers.into_iter().unzip();
            parts.push((folder, buffers));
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

    let (changed, kept) = blocking(move || {
        let (mut changed, mut kept) = (Changed::default(), Vec::new());
        for (folder, buffers) in parts {
            kept.extend(restore_on_disk(&folder, buffers, &mut changed)?);
        }
        Ok((changed, kept))
    })
    .await?;
    if kept.is_empty() {
        *last = LastConversion::default();
    }
    run.session.folders().iter().for_each(|folder| run.session.look_for_files(folder));
    conclude(format!("Restored {}.", count(changed.files, "file")), &kept);
    Ok(changed)
}

/// The edits that restore the open documents. `None` if the folder has no conversion on record.
fn restore_buffers(
    run: &Run,
    folder: &Arc<Folder>,
    _: &Workspace,
    mut open: OpenFiles,
) -> Result<Option<Vec<(Buffer, FileEdit)>>> {
    let changes = match hipify_workspace::last_changes(folder.root()) {
        Err(Error::NothingToUndo(_)) => return Ok(None),
        changes => changes?,
    };
    let mut edits = Vec::new();
    for change in changes {
        let Some(file) = open.remove(&change.path) else { continue };
        let Some(text) = file.text else { continue };
        let shown = change.old.as_deref().map(|old| str::from_utf8(old.strip_prefix(BOM).unwrap_or(old)));
        match shown {
            Some(Ok(shown)) if change.became(&text) && run.session.peer.applies_edits => {
                let whole = [Edit::replace(0..text.len(), shown)];
                let whole = Positions::of_file(&text, run.session.peer.counting).text_edits(&whole);
                let old = change.old.unwrap_or_default();
                edits.push((
                    Buffer { path: change.path, old, converted: text, on_disk: file.on_disk },
                    FileEdit { uri: file.uri, version: Some(file.version), edits: whole },
                ));
            }
            // Undo on disk would pull the file, and the header that it includes, from under the buffer.
            _ if !file.is_saved && Some(&text) != change.old.as_ref() => {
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

/// Restores what the editor has not, and adds all to `changed`. Gives the files that stay converted.
fn restore_on_disk(folder: &Folder, buffers: Vec<Buffer>, changed: &mut Changed) -> Result<Vec<Problem>> {
    let (root, mut restored, mut resaved) = (folder.root(), Vec::new(), Vec::new());
    for Buffer { path, old, converted, on_disk } in buffers {
        // The editor's save may have trimmed or formatted the old text, which is then written again.
        match std::fs::read(root.join(&path)) {
            Ok(saved) if saved != old && Some(&saved) != on_disk.as_ref() => {
                resaved.push(Resaved { path, converted, saved });
            }
            _ => restored.push(path),
        }
    }
    if !resaved.is_empty() {
        hipify_workspace::mark_resaved(root, &resaved)?;
    }
    if !restored.is_empty() {
        hipify_workspace::mark_restored(root, &restored)?;
    }
    let undone = hipify_workspace::undo(root)?;
    show_notes(&undone.notes);
    folder.send(Job::ForgetFixes);
    undone.restored.iter().for_each(|path| folder.send(Job::Changed(root.join(path))));

    // What the conversion made is gone again, and is not counted. A renamed file differs in its ending alone.
    let (back, gone): (Vec<_>, Vec<_>) = undone.restored.iter().partition(|path| root.join(path).exists());
    let is_unit = |path: &&&PathBuf| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("cu"));
    let by_new_name: HashMap<_, _> =
        back.iter().filter(is_unit).map(|old| (old.with_extension("hip"), old)).collect();
    let renamed = gone.iter().filter_map(|new| Some(Rename::new(folder, new, by_new_name.get(*new)?)));
    changed.renamed.extend(renamed);
    changed.files += restored.len() + back.len();
    Ok(undone.kept)
}
