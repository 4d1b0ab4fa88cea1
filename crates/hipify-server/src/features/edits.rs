//! Edits as the client takes them.

use anyhow::bail;
use lsp_types::request::ApplyWorkspaceEdit;
use lsp_types::{
    DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, TextEdit, Url,
    WorkspaceEdit,
};
use serde_json::json;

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
    if manner == Manner::Previewed
        && let Some(edits) =
            edit.pointer_mut("/documentChanges/0/edits").and_then(|edits| edits.as_array_mut())
    {
        // VS Code opens its preview for edits that need confirmation, but leaves those unticked. So one
        // that changes nothing asks, and the real ones come ticked.
        edits.insert(
            0,
            json!({ "range": lsp_types::Range::default(), "newText": "", "annotationId": "review" }),
        );
        edit["changeAnnotations"] = json!({ "review": { "label": label, "needsConfirmation": true } });
    }
    let params =
        json!({ "label": label, "edit": edit, "metadata": { "isRefactoring": manner != Manner::Plain } });
    let answer = transport::request::<ApplyWorkspaceEdit>(&session.client, params).await?;
    match answer.failure_reason {
        Some(reason) if !answer.applied => bail!("The editor did not make the edits: {reason}"),
        _ => Ok(answer.applied),
    }
}
