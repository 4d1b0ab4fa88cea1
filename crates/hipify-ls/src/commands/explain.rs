//! `hipify-ls explain`.

use anyhow::Context;
use hipify_analysis::support::Pieces;
use hipify_analysis::{Rule, Warp};
use hipify_mapping::{self as mapping, Entry, IncludeTarget, Lifecycle, Version};
use hipify_workspace::{Config, Workspace};

use crate::args::Explain;
use crate::{Status, terminal};

pub fn run(args: &Explain) -> anyhow::Result<Status> {
    let text = match args.subject.as_deref() {
        None => rule_list(),
        Some(subject) => match Rule::with_code(subject) {
            Some(rule) => rule_page(rule),
            None => {
                let workspace =
                    Workspace::open(".".as_ref(), Config { rocm: args.rocm, ..Config::default() })?;
                name_page(subject, &workspace).with_context(|| {
                    format!("`{subject}` is not a CUDA name or a rule; `hipify-ls explain` lists the rules")
                })?
            }
        },
    };
    terminal::print_text(&text)?;
    Ok(Status::Done)
}

fn rule_list() -> String {
    let rules = Rule::all();
    let width = rules.iter().map(|rule| rule.code.len()).max().unwrap_or(0);
    let row =
        |rule: &&Rule| format!("{:width$}  {:7}  {}\n", rule.code, rule.severity.as_str(), rule.summary);
    rules.iter().map(row).collect()
}

fn rule_page(rule: &Rule) -> String {
    let block = |title: &str, code: &str| {
        let lines: String = code.trim_matches('\n').lines().map(|line| format!("    {line}\n")).collect();
        if lines.is_empty() { lines } else { format!("\n{title}:\n\n{lines}") }
    };
    let (before, after) = (block("Example", rule.example.before), block("Converts to", rule.example.after));
    let Rule { code, severity, summary, explanation, .. } = rule;
    format!("{code} ({}): {summary}\n\n{}\n{before}{after}", severity.as_str(), explanation.trim())
}

fn name_page(name: &str, workspace: &Workspace) -> Option<String> {
    let settings = workspace.settings();
    let own =
        || Some(format!("{name} becomes {}, by the `mappings` setting.\n", settings.mappings.get(name)?));
    let entry = || Some(entry_page(mapping::name(name.as_bytes())?, settings.rocm));
    let namespace = || {
        let found = mapping::NAMESPACES.iter().find(|namespace| namespace.cuda == name)?;
        Some(counterpart(name, found.hip, found.advice))
    };
    let field = || {
        let found = mapping::FIELDS.iter().find(|field| field.cuda == name)?;
        Some(counterpart(&format!("{}.{name}", found.owner), found.hip, found.advice))
    };
    let family = || {
        let found = mapping::family(name.as_bytes())?;
        Some(counterpart(&format!("{name} ({})", found.title), None, found.advice))
    };
    let include = || {
        Some(match mapping::include(name.trim_matches(['<', '>', '"']))?.target {
            IncludeTarget::Path(path) => counterpart(name, Some(&path), ""),
            IncludeTarget::Unneeded => {
                format!("{name} is not needed: HIP's runtime header has all it declares.\n")
            }
            IncludeTarget::Missing(advice) => counterpart(name, None, advice),
        })
    };
    let known = own().or_else(include).or_else(entry).or_else(namespace).or_else(field);
    let parts = [known, support_note(name, settings.warp), related_rules(name)];
    parts.into_iter().flatten().reduce(|page, part| format!("{page}\n{part}")).or_else(family)
}

fn support_note(name: &str, warp: Warp) -> Option<String> {
    let is_provided = |name: &str| Pieces::providing(name.as_bytes()).is_some();
    let own_form = name.strip_prefix("__").map(|stem| format!("hipify::{stem}"));
    match own_form.filter(|own| warp == Warp::Cuda && is_provided(own)) {
        Some(own) => {
            Some(format!("`convert` writes it as {own}, from the support header, to keep its meaning.\n"))
        }
        None => {
            is_provided(name).then(|| format!("Where HIP lacks {name}, the support header provides it.\n"))
        }
    }
}

/// The rules whose text has this name. The tables know little or nothing of built-ins.
fn related_rules(name: &str) -> Option<String> {
    let quoted = format!("`{name}`");
    let is_identifier = name.starts_with("__") || name.contains(|c: char| c.is_ascii_uppercase());
    let rules = Rule::all().into_iter().filter(|rule| is_identifier && rule.explanation.contains(&quoted));
    let rows: String = rules.map(|rule| format!("  {}: {}\n", rule.code, rule.summary)).collect();
    (!rows.is_empty()).then(|| format!("Rules that speak of {name}:\n{rows}"))
}

fn counterpart(cuda: &str, hip: Option<&str>, advice: &str) -> String {
    let verdict = hip.map_or("has no counterpart in HIP".to_owned(), |hip| format!("becomes {hip}"));
    format!("{}\n", format!("{cuda} {verdict}. {advice}").trim_end())
}

fn entry_page(entry: &Entry, rocm: Version) -> String {
    use mapping::Status::{NeedsRocm, Removed, Renamed, Rewrite, Same, Unsupported};
    let verdict = match entry.status(rocm) {
        Same => "has the same name in HIP".to_owned(),
        Renamed(hip) => format!("becomes {hip}"),
        NeedsRocm { hip, release } => format!("needs ROCm {release}, which adds {hip}"),
        Removed { hip, release } => format!("has no counterpart: ROCm {release} removed {hip}"),
        Rewrite(other) => format!("must be rewritten for {other}, which takes other arguments"),
        Unsupported => "has no counterpart".to_owned(),
    };
    let library = entry.library;
    let rows = [
        ("Library", Some(format!("{}, on AMD {}", library.cuda_name(), library.hip_name()))),
        ("Topic", Some(entry.topic.to_owned())),
        ("CUDA", history(entry.cuda_life)),
        ("ROCm", history(entry.hip_life)),
        ("Native name", entry.roc.map(str::to_owned)),
        ("Instead", mapping::alternative(entry, rocm).map(|other| other.cuda.to_owned())),
        ("Note", entry.note.map(str::to_owned)),
        ("Manual", Some(library.docs_url().to_owned())),
    ];
    let rows =
        rows.into_iter().filter_map(|(label, text)| Some((label, text.filter(|text| !text.is_empty())?)));
    let table: String = rows.map(|(label, text)| format!("  {label:12} {text}\n")).collect();
    format!("On ROCm {rocm}, {} {verdict}.\n\n{table}", entry.cuda)
}

fn history(life: Lifecycle) -> Option<String> {
    let events = [("added", life.added), ("deprecated", life.deprecated), ("removed", life.removed)];
    let events = events.into_iter().filter_map(|(event, version)| Some(format!("{event} in {}", version?)));
    events.reduce(|earlier, later| format!("{earlier}, {later}"))
}
