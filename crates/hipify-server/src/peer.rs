//! What the client can do.

use lsp_types::{ClientCapabilities, InitializeParams, MarkupKind, PositionEncodingKind};

use crate::positions::Counting;

#[derive(Clone, Copy, Debug)]
pub struct Peer {
    pub counting: Counting,
    /// It answers `workspace/applyEdit`.
    pub applies_edits: bool,
    pub versioned_edits: bool,
    pub annotated_edits: bool,
    /// It takes code actions that hold an edit, and not only commands.
    pub action_literals: bool,
    pub action_data: bool,
    pub preferred_actions: bool,
    /// It asks for a code action's edit once the action is chosen.
    pub resolves_actions: bool,
    pub related_information: bool,
    /// It shows a link beside a diagnostic's code.
    pub code_links: bool,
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
        let actions = document.code_action.unwrap_or_default();
        let resolved = actions.resolve_support.map(|support| support.properties).unwrap_or_default();
        let diagnostics = document.publish_diagnostics.unwrap_or_default();
        let edits = workspace.workspace_edit.unwrap_or_default();
        let formats = document.hover.and_then(|hover| hover.content_format);
        let is_neovim = params.client_info.as_ref().is_some_and(|client| client.name == "Neovim");
        Self {
            counting: Counting {
                utf8: encodings.is_some_and(|offered| offered.contains(&PositionEncodingKind::UTF8)),
                lone_cr_is_text: is_neovim,
            },
            applies_edits: workspace.apply_edit == Some(true),
            // Neovim names only the resource operations, which come in the same list.
            versioned_edits: edits.document_changes == Some(true) || edits.resource_operations.is_some(),
            annotated_edits: edits.change_annotation_support.is_some(),
            action_literals: actions.code_action_literal_support.is_some(),
            action_data: actions.data_support == Some(true),
            preferred_actions: actions.is_preferred_support == Some(true),
            resolves_actions: actions.data_support == Some(true) && resolved.iter().any(|it| it == "edit"),
            related_information: diagnostics.related_information == Some(true),
            code_links: diagnostics.code_description_support == Some(true),
            markdown: formats.is_some_and(|formats| formats.contains(&MarkupKind::Markdown)),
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
