//! Commands that ask about a project, or set its target.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use hipify_analysis::{FileKind, Severity};
use hipify_mapping::{Gpu, Release};
use hipify_workspace::{CONFIG_FILE, Config, Workspace};
use lsp_types::{MessageType, Url};
use serde_json::{Value, json};

use super::Run;
use super::open_file::{self, OpenFiles, overlays};
use crate::document::Key;
use crate::features::diagnostics::Diagnostic;
use crate::folder::{Folder, Job, Scope};
use crate::positions::Positions;
use crate::session::show;

/// The folder of an open document or a path, else the first.
fn folder_of(run: &Run, uri: Option<&Url>) -> Result<Arc<Folder>> {
    let session = &run.session;
    let named = uri.and_then(|uri| match session.document(uri) {
        Ok(document) => Some(Arc::clone(&document.folder)),
        Err(_) => session.owner(&Key::of(uri).real_path()?),
    });
    let folder = named.or_else(|| session.working_folders().into_iter().next());
    folder
        .filter(|folder| folder.scope() != Scope::Nowhere)
        .context("Open a folder, or a file that has been saved.")
}

pub async fn report(run: &Run, uri: Option<&Url>) -> Result<String> {
    open_file::with_folder(run, &folder_of(run, uri)?, |run, folder, workspace, open| {
        Ok(folder.snapshot(workspace, overlays(&open), run)?.report(run)?.html)
    })
    .await
}

/// The warnings and errors that no conversion fixes, each with its file.
pub async fn remaining_work(run: &Run) -> Result<Value> {
    let mut tasks = Vec::new();
    for folder in run.session.working_folders() {
        tasks.extend(open_file::with_folder(run, &folder, tasks_in).await?);
    }
    Ok(tasks.into())
}

fn tasks_in(run: &Run, folder: &Arc<Folder>, workspace: &Workspace, open: OpenFiles) -> Result<Vec<Value>> {
    let snapshot = folder.snapshot(workspace, overlays(&open), run)?;
    let scan = snapshot.scan(run, |analyzed| {
        let path = &analyzed.file.path;
        let is_wanted = open.contains_key(path) || run.session.owns(folder, path);
        let uri = open.get(path).map_or_else(|| folder.uri(path), |file| file.uri.clone());
        let positions =
            std::cell::LazyCell::new(|| Positions::of_file(analyzed.text, run.session.peer.counting));
        let findings = analyzed.analysis.findings.iter();
        let left = findings
            .filter(|finding| is_wanted && finding.fix.is_none() && finding.severity > Severity::Info);
        left.map(|finding| json!({ "uri": uri, "diagnostic": Diagnostic::of(finding, &positions, &uri, run.session.peer) }))
            .collect::<Vec<_>>()
    })?;
    let refused = scan
        .problems
        .iter()
        .chain(snapshot.notes())
        .filter(|problem| run.session.owns(folder, &problem.path));
    let refused = refused.map(
        |it| json!({ "uri": folder.uri(&it.path), "diagnostic": Diagnostic::not_analysed(&it.message) }),
    );
    Ok(refused.chain(scan.results.into_iter().flatten()).collect())
}

/// Whether a file is a source or build file, for a client that must choose what to send.
pub async fn reads_file(run: &Run, uri: &Url) -> bool {
    let Some(path) = Key::of(uri).real_path() else { return false };
    let Some(folder) = run.session.owner(&path) else { return FileKind::of(&path).is_some() };
    folder.indexed().await;
    folder.view().kind(&folder.relative(&path)).is_some()
}

/// The choices for a picker, and what `hipify.toml` has now.
pub fn targets(run: &Run, uri: Option<&Url>) -> Value {
    let saved =
        folder_of(run, uri).ok().and_then(|folder| Workspace::open(folder.root(), Config::default()).ok());
    let saved = saved.map(|it| json!({ "rocm": it.target().rocm.to_string(), "arch": it.target().archs }));
    let rocm: Vec<_> = Release::all().iter().rev().map(|release| release.rocm.to_string()).collect();
    let describe = |gpu: &Gpu| format!("{} ({} lanes)", gpu.products, gpu.lanes);
    let arch: Vec<_> =
        Gpu::products().map(|gpu| json!({ "name": gpu.arch, "description": describe(gpu) })).collect();
    json!({ "rocm": rocm, "arch": arch, "saved": saved })
}

/// Writes to `hipify.toml`, so that the command line and CI agree with the editor.
pub fn set_target(run: &Run, uri: Option<&Url>, rocm: Option<&str>, arch: Option<&[String]>) -> Result<()> {
    let folder = folder_of(run, uri)?;
    let rocm = rocm.map(str::parse).transpose().map_err(|why: String| anyhow!(why))?;
    let place = folder.view().workspace.config_folder().to_owned();
    Config::set_target(&place, rocm, arch)?;
    folder.send(Job::Changed(place.join(CONFIG_FILE)));
    if run.session.settings().overrides.is_ok_and(|config| config.rocm.is_some() || !config.arch.is_empty()) {
        let message = format!(
            "The target is saved in {CONFIG_FILE}, but the editor's own hipify settings override it."
        );
        show(MessageType::WARNING, message);
    }
    Ok(())
}
