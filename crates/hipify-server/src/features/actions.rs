//! Code actions: convert a name, a selection or the file; rewrite a launch; silence a finding.

use std::ops;

use hipify_analysis::{Analysis, Change, Finding};
use lsp_types::{
    CodeAction, CodeActionContext, CodeActionKind, CodeActionOrCommand, CodeActionTriggerKind, Command,
    Position, Range,
};
use serde_json::json;

use super::diagnostics::Diagnostic;
use super::edits::{FileEdit, workspace_edit};
use crate::commands::{APPLY_ACTION, CONVERT_DOCUMENT, WRITE_SUPPORT_HEADER};
use crate::document::Document;
use crate::peer::Peer;
use crate::session::Session;

pub const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.hipify");
pub const KINDS: [CodeActionKind; 3] = [CodeActionKind::QUICKFIX, FIX_ALL, CodeActionKind::REFACTOR_REWRITE];

/// A range with more findings than this gets only the actions that take them all.
const MOST_SINGLE_FINDINGS: usize = 8;

/// Whether a request is one for actions of `kind`.
pub fn is_wanted(kind: &CodeActionKind, context: &CodeActionContext) -> bool {
    let Some(only) = context.only.as_ref().filter(|only| !only.is_empty()) else { return true };
    // Many people run `source.fixAll` on every save, for their linters. A port must be asked for by name.
    if *kind == FIX_ALL && context.trigger_kind == Some(CodeActionTriggerKind::AUTOMATIC) {
        return only.contains(kind);
    }
    only.iter().any(|wanted| {
        let rest = kind.as_str().strip_prefix(wanted.as_str());
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.') || wanted.as_str().is_empty())
    })
}

pub fn actions(
    session: &Session,
    document: &mut Document,
    range: Range,
    context: &CodeActionContext,
) -> Vec<CodeAction> {
    let (outcome, view) = (document.analysis(), document.folder.view());
    let (Ok(analysis), None) = (&*outcome, &view.settings_error) else { return Vec::new() };
    let has_fixes = analysis.findings.iter().any(|finding| finding.fix.is_some());
    let wants = |kind| is_wanted(&kind, context);
    if document.is_misread || !session.peer.action_literals && !session.peer.applies_edits {
        return Vec::from_iter(
            (has_fixes && wants(CodeActionKind::QUICKFIX)).then(|| convert_on_disk(document)),
        );
    }

    let bytes = document.positions.bytes(range);
    let launch =
        wants(CodeActionKind::REFACTOR_REWRITE).then(|| document.launch_as_macro(bytes.start)).flatten();
    let builder = Builder { session, document, analysis };
    let here = if wants(CodeActionKind::QUICKFIX) {
        builder.findings_at(&bytes, range.start.line)
    } else {
        Vec::new()
    };
    let mut actions = builder.conversions(&here, &bytes);
    if has_fixes && wants(FIX_ALL) {
        // Editors ask at every move of the cursor, and this edit may be large.
        let is_deferred =
            context.only.is_none() && session.peer.action_literals && session.peer.resolves_actions;
        actions.push(builder.fix_all(is_deferred));
    }
    actions.extend(launch.map(|change| CodeAction {
        kind: Some(CodeActionKind::REFACTOR_REWRITE),
        ..builder.action("Rewrite the launch as hipLaunchKernelGGL".into(), &change)
    }));
    if let Some(kind) = document.kind(&view).ok().filter(|_| here.len() <= MOST_SINGLE_FINDINGS) {
        actions.extend(builder.suppressions(&here, kind));
    }
    actions
}

/// An action in the form that the client understands.
pub fn for_peer(mut action: CodeAction, peer: Peer) -> CodeActionOrCommand {
    if peer.action_literals {
        action.data.take_if(|_| !peer.action_data);
        action.is_preferred.take_if(|_| !peer.preferred_actions);
        return action.into();
    }
    match (&action.edit, &action.command) {
        (None, Some(command)) => command.clone().into(),
        _ => Command::new(action.title.clone(), APPLY_ACTION.into(), Some(vec![json!({ "action": action })]))
            .into(),
    }
}

/// Fills in a deferred action, and empties one that was made for an earlier text.
pub fn resolve(session: &Session, document: &mut Document, action: CodeAction) -> CodeAction {
    let outcome = document.analysis();
    let data = action.data.clone().unwrap_or_default();
    match &*outcome {
        Ok(analysis) if data["deferred"] == true => Builder { session, document, analysis }.fix_all(false),
        _ if data["version"] == document.version => action,
        _ => CodeAction { edit: None, command: None, ..action },
    }
}

/// Whether a selection takes in a finding. A cursor takes in those that it touches.
pub fn is_selected(finding: &Finding, selection: &ops::Range<usize>) -> bool {
    let ops::Range { start, end } = finding.range;
    if selection.is_empty() || start == end {
        start <= selection.end && selection.start <= end
    } else {
        start < selection.end && selection.start < end
    }
}

fn convert_on_disk(document: &Document) -> CodeAction {
    let title = "Convert file to HIP on disk, keeping its encoding".to_owned();
    let command =
        Command::new(title.clone(), CONVERT_DOCUMENT.into(), Some(vec![json!({ "uri": document.uri })]));
    CodeAction {
        title,
        kind: Some(CodeActionKind::QUICKFIX),
        command: Some(command),
        ..CodeAction::default()
    }
}

struct Builder<'a> {
    session: &'a Session,
    document: &'a Document,
    analysis: &'a Analysis,
}

impl<'a> Builder<'a> {
    /// A cursor that touches no finding stands for its line.
    fn findings_at(&self, bytes: &ops::Range<usize>, line: u32) -> Vec<&'a Finding> {
        let within = |bytes: &ops::Range<usize>| -> Vec<_> {
            self.analysis.findings.iter().filter(|finding| is_selected(finding, bytes)).collect()
        };
        let found = within(bytes);
        if !found.is_empty() || !bytes.is_empty() {
            return found;
        }
        within(
            &self.document.positions.bytes(Range::new(Position::new(line, 0), Position::new(line, u32::MAX))),
        )
    }

    fn conversions(&self, here: &[&Finding], bytes: &ops::Range<usize>) -> Vec<CodeAction> {
        let fixable: Vec<_> = here.iter().copied().filter(|finding| finding.fix.is_some()).collect();
        let preferred = |action| CodeAction { is_preferred: Some(true), ..action };
        let is_one_finding = fixable.iter().any(|finding| finding.range == *bytes);
        let mut actions = Vec::new();
        if fixable.len() > 1 && !bytes.is_empty() && !is_one_finding {
            let change = self.analysis.change(|finding| is_selected(finding, bytes));
            actions.push(preferred(self.action("Convert selection to HIP".into(), &change)));
        }
        if fixable.len() > MOST_SINGLE_FINDINGS {
            return actions;
        }
        for finding in fixable {
            let change = self.analysis.change(|other| std::ptr::eq(other, finding));
            let action = self.action_on(finding, title(finding), &change);
            if actions.iter().all(|earlier| earlier.title != action.title || earlier.edit != action.edit) {
                actions.push(if actions.is_empty() { preferred(action) } else { action });
            }
        }
        actions
    }

    fn fix_all(&self, is_deferred: bool) -> CodeAction {
        let mut action =
            self.action_with("Convert file to HIP".into(), &self.analysis.conversion(), !is_deferred);
        if is_deferred {
            action.data = Some(json!({ "uri": self.document.uri, "deferred": true }));
        }
        CodeAction { kind: Some(FIX_ALL), ..action }
    }

    fn suppressions(&self, here: &[&Finding], kind: hipify_analysis::FileKind) -> Vec<CodeAction> {
        let is_first = |at: usize| here[..at].iter().all(|earlier| earlier.rule != here[at].rule);
        let suppression = |finding: &Finding| {
            let edits = vec![hipify_analysis::suppression(self.document.text(), kind, finding)];
            self.action_on(
                finding,
                format!("Ignore `{}` here", finding.rule.code),
                &Change { edits, ..Change::default() },
            )
        };
        (0..here.len()).filter(|&at| is_first(at)).map(|at| suppression(here[at])).collect()
    }

    fn action_on(&self, finding: &Finding, title: String, change: &Change) -> CodeAction {
        let diagnostic =
            Diagnostic::of(finding, &self.document.positions, &self.document.uri, self.session.peer);
        let diagnostics = serde_json::to_value([diagnostic]).and_then(serde_json::from_value).ok();
        CodeAction { diagnostics, ..self.action(title, change) }
    }

    fn action(&self, title: String, change: &Change) -> CodeAction {
        self.action_with(title, change, true)
    }

    /// The support header is written by a command that follows the edit. As part of the edit it would
    /// stay in an unsaved buffer that the user never opened, over an empty file.
    fn action_with(&self, title: String, change: &Change, has_edit: bool) -> CodeAction {
        let Document { uri, version, .. } = self.document;
        let command = (!change.pieces.is_empty()).then(|| {
            let (pieces, step) = (self.session.offer(change.pieces), self.document.step(&change.edits));
            let argument = json!({ "uri": uri, "pieces": pieces, "step": step });
            Command::new("Write the support header".into(), WRITE_SUPPORT_HEADER.into(), Some(vec![argument]))
        });
        CodeAction {
            title,
            kind: Some(CodeActionKind::QUICKFIX),
            edit: has_edit
                .then(|| workspace_edit(vec![FileEdit::of(self.document, &change.edits)], self.session.peer)),
            command,
            data: Some(json!({ "uri": uri, "version": version })),
            ..CodeAction::default()
        }
    }
}

fn title(finding: &Finding) -> String {
    let is_short = |text: &str| (1..=60).contains(&text.len()) && !text.contains(['\r', '\n']);
    let fix = finding.fix.as_ref();
    match (fix.and_then(|fix| fix.group), fix.map(|fix| &fix.edits[..])) {
        (Some(group), _) => format!("Convert to HIP: all {group} code in this file"),
        (_, Some([edit])) if edit.range == finding.range && is_short(&edit.text) => {
            format!("Convert to HIP: {}", edit.text)
        }
        _ => format!("Convert to HIP ({})", finding.rule.code),
    }
}
