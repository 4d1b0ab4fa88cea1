//! An open document beside its file on disk.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use hipify_workspace::{Overlays, Workspace};
use lsp_types::Url;

use super::{Run, blocking};
use crate::folder::Folder;
use crate::positions::BOM;
use crate::progress;
use crate::session::Session;

pub struct OpenFile {
    pub uri: Url,
    pub version: i32,
    pub is_misread: bool,
    pub is_saved: bool,
    pub on_disk: Option<Vec<u8>>,
    /// What a save would write. `None` if the file is saved and no editor may rewrite it.
    pub text: Option<Vec<u8>>,
}

/// By their paths relative to the root.
pub type OpenFiles = BTreeMap<PathBuf, OpenFile>;

/// Runs `work` away from the messages, with the folder's settings as they are now and its open files.
pub async fn with_folder<T: Send + 'static>(
    run: &Run,
    folder: &Arc<Folder>,
    work: impl FnOnce(&Run, &Arc<Folder>, &Workspace, OpenFiles) -> anyhow::Result<T> + Send + 'static,
) -> anyhow::Result<T> {
    run.session.settle(folder).await;
    let own = run.session.documents.iter().filter(|it| it.is_file_of(folder));
    let buffers: Vec<_> = own
        .map(|it| (it.path.clone(), it.uri.clone(), it.version, it.is_misread, it.text().to_vec()))
        .collect();
    let run = Run { progress: Some(progress::start(&run.session, None)), ..run.clone() };
    let folder = Arc::clone(folder);
    blocking(move || {
        let workspace = folder.place.workspace(&run.session.settings())?;
        let open = buffers.into_iter().map(|(path, uri, version, is_misread, buffer)| {
            let on_disk = std::fs::read(folder.root().join(&path)).ok();
            let (is_saved, text) = compare(buffer, on_disk.as_deref());
            (path, OpenFile { uri, version, is_misread, is_saved, on_disk, text })
        });
        work(&run, &folder, &workspace, open.collect())
    })
    .await
}

pub fn overlays(open: &OpenFiles) -> Overlays {
    open.iter().filter_map(|(path, file)| Some((path.clone(), file.text.clone()?))).collect()
}

/// Whether the folder's open documents still are those of `open`.
pub fn are_current(session: &Session, folder: &Arc<Folder>, open: &OpenFiles) -> bool {
    let mut own = session.documents.iter().filter(|it| it.is_file_of(folder));
    let mut found = 0;
    let all_known = own.all(|document| {
        found += 1;
        open.get(&document.path).is_some_and(|file| file.version == document.version)
    });
    all_known && found >= open.len()
}

/// Editors lose bytes that are not UTF-8, and make line ends uniform or miscount a lone `\r`.
pub fn editors_would_damage(text: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(text) else { return true };
    let pairs = text.matches("\r\n").count();
    text.matches('\r').count() != pairs || (pairs > 0 && text.matches('\n').count() != pairs)
}

fn compare(buffer: Vec<u8>, on_disk: Option<&[u8]>) -> (bool, Option<Vec<u8>>) {
    let Some(on_disk) = on_disk else { return (false, Some(buffer)) };
    if editors_would_damage(on_disk) {
        // LSP does not say whether a buffer is saved, nor how the editor decoded the file.
        let is_sure = |byte: &&u8| byte.is_ascii() && !matches!(byte, b'\r' | b'\n');
        if buffer.iter().filter(is_sure).eq(on_disk.iter().filter(is_sure)) {
            return (true, None);
        }
    }
    let text = as_saved(buffer, Some(on_disk));
    (text == on_disk, Some(text))
}

/// What saving `buffer` would write. Editors keep a byte-order mark, but do not send it.
pub fn as_saved(buffer: Vec<u8>, on_disk: Option<&[u8]>) -> Vec<u8> {
    let has_mark = on_disk.is_some_and(|text| text.starts_with(BOM));
    if has_mark && !buffer.starts_with(BOM) { [BOM, &buffer].concat() } else { buffer }
}
