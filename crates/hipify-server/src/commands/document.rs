//! Commands on one open document.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use hipify_analysis::Change;
use hipify_analysis::support::Pieces;
use hipify_workspace::{FileChange, SupportChange, Tally};
use lsp_types::{CodeAction, Range, Url};
use tokio::sync::oneshot;

use super::convert::Options;
use super::{Argument, Run, conclude};
use crate::document::Document;
use crate::features::actions::is_selected;
use crate::features::edits::{self, FileEdit, Manner};
use crate::folder::{Fix, Job, Scope, Step};

/// With no `ranges`, it converts the whole document.
pub async fn convert(run: &Run, uri: &Url, ranges: &[Range]) -> Result<()> {
    let (folder, path, is_misread, version) = run
        .session
        .document(uri)
        .map(|it| (Arc::clone(&it.folder), it.path.clone(), it.is_misread, it.version))?;
    run.session.settle(&folder).await;
    let (edit, pieces, step) = {
        let mut document = run.session.document(uri)?;
        if !ranges.is_empty() && document.version != version {
            bail!("The file changed in the meantime. Try again.");
        }
        let change = change(&mut document, ranges)?;
        (FileEdit::of(&document, &change.edits), change.pieces, document.step(&change.edits))
    };
    if ranges.is_empty() && (is_misread || !run.session.peer.applies_edits) {
        let options = Options { only: Some((folder, path)), ..Options::default() };
        super::convert::convert(run, options).await?;
    } else if is_misread {
        bail!(
            "This file is not UTF-8, and saving would damage it. Reopen it in its own encoding, or convert the whole file."
        );
    } else if edit.edits.is_empty() && pieces.is_empty() {
        conclude("Nothing here converts automatically.".into(), &[]);
    } else if edits::apply(&run.session, "Convert to HIP", vec![edit], Manner::Plain).await? {
        write_support(run, uri, pieces, step).await?;
    }
    Ok(())
}

pub async fn preview(run: &Run, uri: &Url) -> Result<String> {
    let folder = Arc::clone(&run.session.document(uri)?.folder);
    run.session.settle(&folder).await;
    let mut document = run.session.document(uri)?;
    let Change { edits, pieces } = change(&mut document, &[])?;
    let mut diff = Vec::new();
    if !edits.is_empty() {
        let (path, old) = (document.path.clone(), document.text().to_vec());
        diff = FileChange { path, renamed_to: None, old, edits, pieces, tally: Tally::default() }
            .diff(Path::new(""));
    }
    let support = SupportChange::adding(folder.root(), &folder.view().index.project(), pieces)?;
    diff.extend(support.iter().flat_map(|support| support.diff(Path::new(""))));
    Ok(String::from_utf8_lossy(&diff).into_owned())
}

/// Performs a code action for a client that takes only commands.
pub async fn apply_action(run: &Run, action: CodeAction) -> Result<()> {
    let data = action.data.context("This server made no such fix.")?;
    let uri: Url = serde_json::from_value(data["uri"].clone())?;
    if data["version"] != run.session.document(&uri)?.version {
        bail!("The file changed in the meantime. Try again.");
    }
    let is_applied =
        edits::request(&run.session, &action.title, serde_json::to_value(action.edit)?, Manner::Plain);
    match action.command.and_then(|command| command.arguments?.pop()) {
        _ if !is_applied.await? => Ok(()),
        Some(argument) => write_offered_support(run, serde_json::from_value(argument)?).await,
        None => Ok(()),
    }
}

pub async fn write_offered_support(run: &Run, Argument { uri, pieces, step, .. }: Argument) -> Result<()> {
    let pieces = pieces.and_then(|position| run.session.offered(position));
    let (Some(uri), Some(pieces), Some(step)) = (uri, pieces, step) else {
        bail!("This server made no such fix.")
    };
    write_support(run, &uri, pieces, step).await
}

fn change(document: &mut Document, ranges: &[Range]) -> Result<Change> {
    let view = document.folder.view();
    if let Some(error) = &view.settings_error {
        bail!("{error}");
    }
    document.kind(&view).map_err(|why| anyhow!("{} {why}", document.path.display()))?;
    let outcome = document.analysis();
    let analysis = (*outcome).as_ref().map_err(|why| anyhow!("This file was not analysed: {why}"))?;
    if ranges.is_empty() {
        return Ok(analysis.conversion());
    }
    let selections: Vec<_> = ranges.iter().map(|range| document.positions.bytes(*range)).collect();
    Ok(analysis.change(|finding| selections.iter().any(|bytes| is_selected(finding, bytes))))
}

async fn write_support(run: &Run, uri: &Url, pieces: Pieces, step: Step) -> Result<()> {
    if pieces.is_empty() {
        return Ok(());
    }
    let (folder, path) = run.session.document(uri).map(|it| (Arc::clone(&it.folder), it.path.clone()))?;
    if folder.scope() == Scope::Nowhere {
        bail!(
            "This code needs the support header, and there is no folder to put it in. Undo, save the file and convert it again."
        );
    }
    // A text from before the fix that reached the folder later would pass for an undo.
    run.session.settle(&folder).await;
    let (answer, written) = oneshot::channel();
    folder.send(Job::Fixed(Fix { path, pieces, step }, answer));
    if let Some(support) = written.await??.filter(|support| support.old.is_none()) {
        let name = support.path.display();
        conclude(format!("Wrote {name}, which holds what HIP lacks. Keep it with the sources."), &[]);
    }
    Ok(())
}
