//! What the client can do.

use lsp_types::{ClientCapabilities, InitializeParams, MarkupKind, PositionEncodingKind};

use crate::positions::Counting;

#[derive(Clone, Copy, Debug)]
pub struct Peer {
    pub counting: Counting,
    pub versioned_edits: bool,
    /// It asks for a code action's edit once the action is chosen.
    pub resolves_actions: bool,
    pub markdown: bool,
    pub hover_shows_diagnostics: bool,
    pub progress: bool,
    pub watches_files: bool,
    /// It answers `workspace/configuration`.
    pub has_settings: bool,
    /// It tells of changed settings only after a registration.
    pub registers_settings: bool,
    /// It wants `hipify/status`.
    pub status: bool,
}

impl Peer {
    pub fn of(params: &InitializeParams) -> Self {
        let ClientCapabilities { workspace, text_document, window, general, experimental, .. } =
            &params.capabilities;
        let workspace = workspace.clone().unwrap_or_default();
        let document = text_document.clone().unwrap_or_default();
        let encodings = general.as_ref().and_then(|general| general.position_encodings.as_ref());
        let resolved =
            document.code_action.and_then(|action| action.resolve_support).map(|support| support.properties);
        let edits = workspace.workspace_edit.unwrap_or_default();
        let formats = document.hover.and_then(|hover| hover.content_format);
        let is_neovim = params.client_info.as_ref().is_some_and(|client| client.name == "Neovim");
        Self {
            counting: Counting {
                utf8: encodings.is_some_and(|offered| offered.contains(&PositionEncodingKind::UTF8)),
                lone_cr_is_text: is_neovim,
            },
            // Neovim names only the resource operations, which come in the same list.
            versioned_edits: edits.document_changes == Some(true) || edits.resource_operations.is_some(),
            resolves_actions: resolved.is_some_and(|properties| properties.iter().any(|it| it == "edit")),
            markdown: formats.is_none_or(|formats| formats.contains(&MarkupKind::Markdown)),
            hover_shows_diagnostics: !is_neovim,
            progress: window.as_ref().and_then(|window| window.work_done_progress) == Some(true),
            watches_files: workspace.did_change_watched_files.and_then(|it| it.dynamic_registration)
                == Some(true),
            has_settings: workspace.configuration == Some(true),
            registers_settings: workspace.did_change_configuration.and_then(|it| it.dynamic_registration)
                == Some(true),
            status: experimental.as_ref().is_some_and(|experimental| experimental["hipifyStatus"] == true),
        }
    }
}
