use std::collections::BTreeMap;

use hipify_mapping::Status;

use crate::context::{File, Report};
use crate::project::is_shim_line;
use crate::rules::{includes, names};
use crate::{Edit, Example, Finding, Mode, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "shim-gap",
    severity: Severity::Error,
    summary: "A CUDA name that the project's own shim does not map",
    explanation: "A file with three or more lines like `#define cudaMalloc hipMalloc` is a shim, and the sources that \
        include it keep CUDA's spelling. A name that the shim lacks is reported where it is used, and in the shim with a \
        fix that adds the line. An unguarded CUDA include gets an arm for AMD.",
    example: Example::new(
        "#ifdef __HIP__\n#include <hip/hip_runtime.h>\n#define cudaError_t hipError_t\n#define cudaMalloc hipMalloc\n#define cudaSuccess hipSuccess\n#endif\nvoid drop(void* p) { cudaFree(p); }\n",
        "#ifdef __HIP__\n#include <hip/hip_runtime.h>\n#define cudaError_t hipError_t\n#define cudaFree hipFree\n#define cudaMalloc hipMalloc\n#define cudaSuccess hipSuccess\n#endif\nvoid drop(void* p) { cudaFree(p); }\n",
    ),
    look_alikes: &["#define cudaMalloc hipMalloc\nvoid drop(void* p) { cudaFree(p); }\n"],
};

/// In the shim: one finding for each name that it lacks.
pub(super) fn check(file: &File, report: &mut Report) {
    if file.settings.mode == Mode::Header || file.shim() != Some(file.path) {
        return;
    }
    let lines: Vec<_> = file
        .macros()
        .filter(|definition| is_shim_line(file, definition))
        .map(|definition| definition.name)
        .collect();
    let arm_of = |name: usize| file.chains.arm_at(file.start(name));
    let depth = |name: &usize| file.chains.arms_around(file.start(*name)).count();
    let Some(outermost) = lines.iter().copied().min_by_key(depth) else { return };
    let lines: Vec<_> = lines.into_iter().filter(|name| arm_of(*name) == arm_of(outermost)).collect();
    for (cuda, (hip, used_at)) in lacking(file) {
        let later = lines
            .iter()
            .find(|name| file.word(**name) > cuda)
            .filter(|_| lines.is_sorted_by_key(|name| file.word(*name)));
        let Some(beside) = file.directive_of(*later.unwrap_or(&lines[lines.len() - 1])) else { continue };
        let offset = if later.is_some() { file.line_start(beside.bytes.start) } else { beside.bytes.end };
        let edit = includes::placement::line(file, offset, &format!("#define {cuda} {hip}"));
        let (range, user) = match used_at {
            Ok(token) => (file.range(token), String::new()),
            Err(user) => (
                file.range(beside.operands().start),
                format!(", which {} uses", file.project.path(user).display()),
            ),
        };
        let finding = Finding::new(&RULE, range, format!("the shim lacks `{cuda}`{user}"));
        report.push(finding.edits([edit]).for_both_vendors());
    }
}

/// Each name that needs a line, with its HIP name and its first use here, or else a file that uses it.
fn lacking(file: &File) -> BTreeMap<&'static str, (&'static str, Result<usize, usize>)> {
    let (project, index) = (file.project, file.project.index_of(file.path));
    let includers = index.map(|index| project.with_includers(index)).unwrap_or_default();
    let others: Vec<_> = project
        .with_includes(includers.iter().copied())
        .into_iter()
        .filter(|other| Some(*other) != index)
        .collect();
    let sees_shim = |user: &&usize| {
        includers.contains(user) || index.is_some_and(|index| project.inherited_by(**user).contains(&index))
    };
    let elsewhere = others
        .iter()
        .filter(sees_shim)
        .flat_map(|user| project.source(*user).used.iter().map(|entry| (*entry, Err(*user))));
    let here =
        file.cuda_words.iter().filter_map(|word| Some((word.entry?, Ok(file.uses_from(word.first).next()?))));
    let mut lacking = BTreeMap::new();
    for (entry, used_at) in here.chain(elsewhere).filter(|(entry, _)| names::has_cuda_prefix(entry.cuda)) {
        let is_declared = || {
            file.first(entry.cuda.as_bytes()).is_some_and(|first| {
                file.occurrences(first).any(|at| file.is_seen(at) && file.declaration(at).is_some())
            }) || others
                .iter()
                .any(|other| project.source(*other).exports_of(entry.cuda.as_bytes()).next().is_some())
        };
        if let Status::Renamed(hip) = names::status(file, entry)
            && !lacking.contains_key(entry.cuda)
            && !is_declared()
        {
            lacking.insert(entry.cuda, (hip, used_at));
        }
    }
    lacking
}

/// At the place of use, what becomes of a finding that a generated header would settle.
pub(super) fn instead_of(file: &File, finding: Finding) -> Option<Finding> {
    let shim = file.shim()?;
    if finding.rule == &includes::header::RULE {
        return guarded_include(file, finding);
    }
    match (finding.rule.code, finding.entry) {
        ("runtime-header", _) => None,
        ("rename" | "deprecated", Some(_)) if shim == file.path => None,
        ("rename" | "deprecated", Some(entry)) => {
            let message = format!(
                "the shim {} lacks `{}`; the fix there, or `convert`, adds the line",
                shim.display(),
                entry.cuda
            );
            Some(Finding { rule: &RULE, severity: RULE.severity, message, fix: None, ..finding })
        }
        _ => Some(super::needs_edit::instead_of(file, finding)),
    }
}

fn guarded_include(file: &File, finding: Finding) -> Option<Finding> {
    let directive = file.directive_at(finding.range.start)?;
    let path =
        finding.fix.iter().flat_map(|fix| &fix.edits).map(|edit| &edit.text).find(|path| !path.is_empty());
    let opener = match path {
        Some(path) => {
            format!("{}\n#include <{path}>\n#else", includes::IF_AMD)
        }
        None => "#if !defined(__HIP__) && !defined(__HIP_PLATFORM_AMD__)".into(),
    };
    let opener =
        Edit::insert(file.line_start(directive.bytes.start), (opener + "\n").replace('\n', file.line_end()));
    let edits = [opener, includes::placement::line(file, directive.bytes.end, "#endif")];
    Some(Finding::new(&RULE, finding.range, "AMD builds see this include of a CUDA header").edits(edits))
}
