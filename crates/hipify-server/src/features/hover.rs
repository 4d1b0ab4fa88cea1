//! What a name becomes, since when, and why a rule cares.

use hipify_analysis::{Construct, Finding, Severity};
use hipify_mapping::{Entry, Library, Lifecycle};
use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};

use crate::document::Document;
use crate::peer::Peer;

/// Only findings have a hover, so that the C++ server beside us has the rest to itself.
pub fn hover(document: &mut Document, position: Position, peer: Peer) -> Option<Hover> {
    let (at, outcome) = (document.positions.offset(position), document.analysis());
    let findings = &(*outcome).as_ref().ok()?.findings;
    let mut here: Vec<_> = findings.iter().filter(|finding| finding.range.contains(&at)).collect();
    here.sort_by_key(|finding| finding.range.len());
    let range = document.positions.range(&here.first()?.range);
    let mut sections: Vec<_> = here.into_iter().map(|finding| section(finding, peer)).collect();
    sections.dedup();
    let kind = if peer.markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    let contents = HoverContents::Markup(MarkupContent { kind, value: sections.join("\n\n---\n\n") });
    Some(Hover { contents, range: Some(range) })
}

fn section(finding: &Finding, peer: Peer) -> String {
    let rule = finding.rule;
    let mut paragraphs = finding.entry.map(name).unwrap_or_default();
    if finding.construct != Construct::PlainName || finding.severity > Severity::Info {
        if !peer.hover_shows_diagnostics {
            let message = finding.message.replace(['\r', '\n'], " ");
            // It may quote the user's text, which a fence keeps from being read as Markdown.
            let fenced = format!("~~~text\n{}\n~~~", message.trim_start_matches([' ', '~']));
            paragraphs.push(if peer.markdown { fenced } else { message });
        }
        paragraphs.extend(finding.evidence.clone());
        let bold = if peer.markdown { "**" } else { "" };
        paragraphs.push(format!("{bold}{}{bold} (`{}`)", rule.summary, rule.code));
        paragraphs.push(rule.explanation.trim().to_owned());
    }
    paragraphs.extend(finding.library.map(|library| link(library, peer)));
    paragraphs.join("\n\n")
}

fn name(entry: &Entry) -> Vec<String> {
    let title = match (entry.hip, entry.roc) {
        (Some(hip), Some(roc)) if hip != roc => format!("`{}` → `{hip}` (or `{roc}`)", entry.cuda),
        (Some(name), _) | (None, Some(name)) => format!("`{}` → `{name}`", entry.cuda),
        (None, None) => format!("`{}` has no HIP counterpart", entry.cuda),
    };
    let lives = [life("CUDA", entry.cuda_life), life("ROCm", entry.hip_life)];
    let versions = lives.into_iter().flatten().collect::<Vec<_>>().join(" ");
    [title, versions, entry.note.unwrap_or_default().into()]
        .into_iter()
        .filter(|text| !text.is_empty())
        .collect()
}

fn life(platform: &str, life: Lifecycle) -> Option<String> {
    let steps = [("since", life.added), ("deprecated in", life.deprecated), ("removed in", life.removed)];
    let steps: Vec<_> =
        steps.iter().filter_map(|(step, release)| Some(format!("{step} {}", (*release)?))).collect();
    (!steps.is_empty()).then(|| format!("{platform}: {}.", steps.join(", ")))
}

fn link(library: Library, peer: Peer) -> String {
    let (label, address) = (format!("AMD's documentation of {}", library.hip_name()), library.docs_url());
    if peer.markdown { format!("[{label}]({address})") } else { format!("{label}: {address}") }
}
