//! Commands on one open document.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use hipify_analysis::Change;
use hipify_analysis::support::Pieces;
use hipify_workspace::{FileChange, SupportChange, Tally};
use lsp_types::{Range, Url};

use super::convert::Options;
use super::{Run, conclude};
use crate::document::Document;
use crate::features::actions::is_selected;
use crate::features::edits::{self, FileEdit, Manner};
use crate::folder::{Folder, Job, Scope};

pub async fn convert(run: &Run, uri: &Url, range: Option<Range>) -> Result<()> {
    let (folder, path, is_misread, version) = run
        .session
        .document(uri)
        .map(|it| (Arc::clone(&it.folder), it.path.clone(), it.is_misread, it.version))?;
    match (is_misread, range) {
        (true, None) => {
            let options = Options { only: Some((folder, path)), ..Options::default() };
            return super::convert::convert(run, options).await;
        }
        (true, Some(_)) => bail!(
            "This file is not UTF-8, and saving would damage it. Reopen it in its own encoding, or convert the whole file."
        ),
        (false, _) => run.session.settle(&folder).await,
    }
    let (edit, pieces) = {
        let mut document = run.session.document(uri)?;
        if range.is_some() && document.version != version {
            bail!("The file changed in the meantime. Try again.");
        }
        let change = change(&mut document, range)?;
        (FileEdit::of(&document, &change.edits), change.pieces)
    };
    if edit.edits.is_empty() && pieces.is_empty() {
        conclude("Nothing here converts automatically.".into(), &[]);
    } else if edits::apply(&run.session, "Convert to HIP", vec![edit], Manner::Plain).await? {
        grow_support(&folder, pieces)?;
    }
    Ok(())
}

pub async fn preview(run: &Run, uri: &Url) -> Result<String> {
    let folder = Arc::clone(&run.session.document(uri)?.folder);
    run.session.settle(&folder).await;
    let mut document = run.session.document(uri)?;
    let Change { edits, pieces } = change(&mut document, None)?;
    if edits.is_empty() {
        return Ok(String::new());
    }
    let (path, old) = (document.path.clone(), document.text().to_vec());
    let file = FileChange { path, renamed_to: None, old, edits, pieces, tally: Tally::default() };
    Ok(String::from_utf8_lossy(&file.diff(Path::new(""))).into_owned())
}

pub fn write_support(run: &Run, uri: &Url, pieces: Pieces) -> Result<()> {
    let folder = Arc::clone(&run.session.document(uri)?.folder);
    grow_support(&folder, pieces)
}

fn change(document: &mut Document, range: Option<Range>) -> Result<Change> {
    if let Some(error) = &document.folder.view().settings_error {
        bail!("{error}");
    }
    let outcome = document.analysis();
    let analysis = (*outcome).as_ref().map_err(|why| anyhow!("This file was not analysed: {why}"))?;
    Ok(match range.map(|range| document.positions.bytes(range)) {
        Some(bytes) => analysis.change(|finding| is_selected(finding, &bytes)),
        None => analysis.conversion(),
    })
}

fn grow_support(folder: &Folder, pieces: Pieces) -> Result<()> {
    if folder.scope == Scope::Nowhere && !pieces.is_empty() {
        bail!(
            "This code needs the support header, and there is no folder to put it in. Undo, save the file and convert it again."
        );
    }
    if let Some(support) = SupportChange::adding(folder.root(), &folder.view().index.project(), pieces)? {
        support.write(folder.root())?;
        folder.send(Job::Changed(folder.root().join(&support.path)));
        if support.old.is_none() {
            conclude(
                format!(
                    "Wrote {}, which holds what HIP lacks. Keep it with the sources.",
                    support.path.display()
                ),
                &[],
            );
        }
    }
    Ok(())
}
