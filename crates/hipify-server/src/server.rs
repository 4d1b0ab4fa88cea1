//! The handlers of LSP's messages. Each changes the session before it first waits, to keep their order.

use std::sync::{Arc, OnceLock};

use lsp_types::request::{RegisterCapability, WorkspaceConfiguration};
use lsp_types::*;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::{Client, LanguageServer};

use crate::features::{actions, hover};
use crate::folder::Job;
use crate::peer::Peer;
use crate::session::Session;
use crate::settings::EditorSettings;
use crate::{commands, progress, publisher, transport};

const SECTION: &str = "hipify";
const REQUEST_FAILED: ErrorCode = ErrorCode::ServerError(-32803);

pub struct Server {
    client: Client,
    session: OnceLock<Arc<Session>>,
}

impl Server {
    pub fn new(client: Client) -> Self {
        Self { client, session: OnceLock::new() }
    }

    fn session(&self) -> &Arc<Session> {
        self.session.get().expect("tower-lsp calls no handler before `initialize`")
    }

    pub async fn cancel_progress(&self, params: WorkDoneProgressCancelParams) {
        let NumberOrString::String(token) = params.token else { return };
        let folders = self.session().folders();
        let named = folders.iter().filter(|folder| token.ends_with(&progress::token_end(folder.root())));
        named.for_each(|folder| folder.send(Job::CancelScan));
    }

    fn changed_on_disk(&self, uris: impl Iterator<Item = Url>) {
        let folders = self.session().folders();
        for path in uris.filter_map(|uri| uri.to_file_path().ok()) {
            folders.iter().for_each(|folder| folder.changed(&path));
        }
    }
}

fn capabilities(peer: Peer) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(TextDocumentSyncSaveOptions::Supported(true)),
        ..Default::default()
    };
    let code_actions = CodeActionOptions {
        code_action_kinds: Some(actions::KINDS.into()),
        resolve_provider: Some(true),
        ..Default::default()
    };
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(OneOf::Left(true)),
    };
    ServerCapabilities {
        position_encoding: Some(if peer.counting.utf8 {
            PositionEncodingKind::UTF8
        } else {
            PositionEncodingKind::UTF16
        }),
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        code_action_provider: Some(if peer.action_literals { code_actions.into() } else { true.into() }),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: commands::COMMANDS.map(String::from).into(),
            ..Default::default()
        }),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(folders),
            file_operations: None,
        }),
        ..Default::default()
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let peer = Peer::of(&params);
        let options = params.initialization_options.unwrap_or_default();
        let settings = EditorSettings::of(options.get(SECTION).unwrap_or(&options));
        let (events, queue) = tokio::sync::mpsc::unbounded_channel();
        let session =
            self.session.get_or_init(|| Arc::new(Session::new(self.client.clone(), peer, settings, events)));
        let folders: Vec<_> = match params.workspace_folders.filter(|folders| !folders.is_empty()) {
            Some(folders) => folders.into_iter().map(|folder| folder.uri).collect(),
            None => params.root_uri.into_iter().collect(),
        };
        session.change_folders(&folders, &[]);
        tokio::spawn(publisher::run(Arc::clone(session), queue));
        let server_info =
            ServerInfo { name: "hipify-ls".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        Ok(InitializeResult { capabilities: capabilities(peer), server_info: Some(server_info) })
    }

    async fn initialized(&self, _: InitializedParams) {
        let peer = self.session().peer;
        // Every file, since editors report a folder's removal under the folder's name alone.
        let all_files = json!({ "watchers": [{ "globPattern": "**/*" }] });
        let wanted = [
            (peer.watches_files, "workspace/didChangeWatchedFiles", all_files),
            (peer.registers_settings, "workspace/didChangeConfiguration", json!({ "section": SECTION })),
        ];
        for (_, method, options) in wanted.into_iter().filter(|(is_supported, ..)| *is_supported) {
            let params =
                json!({ "registrations": [{ "id": method, "method": method, "registerOptions": options }] });
            if let Err(error) = transport::request::<RegisterCapability>(&self.client, params).await {
                tracing::warn!("{error}");
            }
        }
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.session().open(params.text_document);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.session().change(
            &params.text_document.uri,
            params.text_document.version,
            params.content_changes,
        );
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        commands::record_save(self.session(), &params.text_document.uri);
        self.changed_on_disk([params.text_document.uri].into_iter());
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.session().close(&params.text_document.uri);
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        self.changed_on_disk(params.changes.into_iter().map(|change| change.uri));
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let uris =
            |folders: Vec<WorkspaceFolder>| folders.into_iter().map(|folder| folder.uri).collect::<Vec<_>>();
        self.session().change_folders(&uris(params.event.added), &uris(params.event.removed));
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        let session = self.session();
        if let Some(section) = params.settings.get(SECTION) {
            session.configure(EditorSettings::of(section));
        } else if session.peer.has_settings {
            let params = json!({ "items": [{ "section": SECTION }] });
            let answer = transport::request::<WorkspaceConfiguration>(&self.client, params).await;
            if let Some(section) = answer.unwrap_or_default().first().filter(|section| !section.is_null()) {
                session.configure(EditorSettings::of(section));
            }
        }
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let (session, place) = (self.session(), params.text_document_position_params);
        let document = session.document(&place.text_document.uri).ok();
        Ok(document.and_then(|mut document| hover::hover(&mut document, place.position, session.peer)))
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let (session, uri, context) = (self.session(), &params.text_document.uri, &params.context);
        // Editors ask on every save, and one of another kind of file must not wait for the scan.
        let source = session.document(uri).ok().filter(|it| it.kind(&it.folder.view()).is_ok());
        let Some((folder, version)) = source.map(|it| (Arc::clone(&it.folder), it.version)) else {
            return Ok(Some(Vec::new()));
        };
        // Without the project's facts, a fix could rename one of its own names.
        if context.only.is_some() && actions::is_wanted(&actions::FIX_ALL, context) {
            session.settle(&folder).await;
        } else {
            folder.indexed().await;
        }
        let document = session.document(uri).ok().filter(|document| document.version == version);
        let mut document = document.ok_or_else(Error::content_modified)?;
        let actions = actions::actions(session, &mut document, params.range, context);
        Ok(Some(actions.into_iter().map(|action| actions::for_peer(action, session.peer)).collect()))
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        let session = self.session();
        let Some(uri) = action.data.as_ref().and_then(|data| data["uri"].as_str()?.parse().ok()) else {
            return Ok(action);
        };
        let folder = Arc::clone(&session.document(&uri).map_err(|_| Error::content_modified())?.folder);
        session.settle(&folder).await;
        let mut document = session.document(&uri).map_err(|_| Error::content_modified())?;
        Ok(actions::resolve(session, &mut document, action))
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        if !commands::COMMANDS.contains(&params.command.as_str()) {
            return Err(Error::invalid_params(format!("{} is not a command of hipify-ls", params.command)));
        }
        let argument = params.arguments.into_iter().next().filter(|argument| argument.is_object());
        let argument = serde_json::from_value(argument.unwrap_or(json!({})));
        let argument = argument.map_err(|error| Error::invalid_params(error.to_string()))?;
        let result = commands::execute(Arc::clone(self.session()), params.command, argument).await;
        result.map(Some).map_err(|error| Error {
            code: REQUEST_FAILED,
            message: format!("{error:#}").into(),
            data: None,
        })
    }
}
