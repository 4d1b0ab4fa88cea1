//! Edits as the client takes them.

use anyhow::{bail, ensure};
use lsp_types::request::ApplyWorkspaceEdit;
use lsp_types::{
    DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier, Position, Range, TextDocumentEdit,
    TextEdit, Url, WorkspaceEdit,
};
use serde_json::{Value, json};

use crate::document::Document;
use crate::peer::Peer;
use crate::session::Session;
use crate::transport;

pub struct FileEdit {
    pub uri: Url,
    /// Of an open document.
    pub version: Option<i32>,
    pub edits: Vec<TextEdit>,
}

impl FileEdit {
    pub fn of(document: &Document, edits: &[hipify_analysis::Edit]) -> Self {
        Self {
            uri: document.uri.clone(),
            version: Some(document.version),
            edits: document.positions.text_edits(edits),
        }
    }
}

pub fn workspace_edit(files: Vec<FileEdit>, peer: Peer) -> WorkspaceEdit {
    if !peer.versioned_edits {
        return WorkspaceEdit::new(files.into_iter().map(|file| (file.uri, file.edits)).collect());
    }
    let changes = files.into_iter().map(|FileEdit { uri, version, edits }| TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
        edits: edits.into_iter().map(OneOf::Left).collect(),
    });
    WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(changes.collect())), ..Default::default() }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// Like typing.
    Plain,
    /// The editor may save the files afterwards.
    Refactoring,
    /// The same, after the user has seen it in the editor's preview.
    Previewed,
}

/// Asks the editor to make the edits. False if the user said no.
pub async fn apply(
    session: &Session,
    label: &str,
    mut files: Vec<FileEdit>,
    manner: Manner,
) -> anyhow::Result<bool> {
    // A fix may need nothing but a piece of the support header.
    files.retain(|file| !file.edits.is_empty());
    if files.is_empty() {
        return Ok(true);
    }
    let mut edit = serde_json::to_value(workspace_edit(files, session.peer))?;
    let last_file = edit.get_mut("documentChanges").and_then(|files| files.as_array_mut()?.last_mut());
    if let Some(edits) = last_file.and_then(|file| file["edits"].as_array_mut())
        && manner == Manner::Previewed
        && session.peer.annotated_edits
    {
        // VS Code opens its preview for edits that need confirmation, but leaves those unticked. So one
        // that changes nothing asks, out of sight at the very end, and the real ones come ticked.
        let end = Position::new(1 << 30, 0);
        edits.push(json!({ "range": Range::new(end, end), "newText": "", "annotationId": "review" }));
        edit["changeAnnotations"] = json!({ "review": { "label": label, "needsConfirmation": true } });
    }
    request(session, label, edit, manner).await
}

/// [`apply`] for a `WorkspaceEdit` that is ready to send.
pub async fn request(session: &Session, label: &str, edit: Value, manner: Manner) -> anyhow::Result<bool> {
    ensure!(session.peer.applies_edits, "This editor does not let a language server edit its files.");
    let params =
        json!({ "label": label, "edit": edit, "metadata": { "isRefactoring": manner != Manner::Plain } });
    let answer = transport::request::<ApplyWorkspaceEdit>(&session.client, params).await?;
    match answer.failure_reason {
        Some(reason) if !answer.applied => bail!("The editor did not make the edits: {reason}"),
        _ => Ok(answer.applied),
    }
}
