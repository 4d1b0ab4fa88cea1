use hipify_mapping::{Entry, Status};
use rustc_hash::FxHashMap;

use crate::context::{File, Report};
use crate::rules::names;
use crate::syntax::{DirectiveKind, Kind, Tokens};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "case-label",
    severity: Severity::Info,
    summary: "A `case` label for a value that HIP lacks, or merges with another",
    explanation: "HIP never produces a value that it has no enumerator for, so such a label is unreachable and is kept \
        for NVIDIA builds only, with the statements that only it leads to. So is a label that becomes a duplicate of one \
        that does the same, or of the status code that HIP really returns. Other duplicates are errors.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nint code(hipblasStatus_t s) {\n  switch (s) {\n    case CUBLAS_STATUS_SUCCESS: return 0;\n    case CUFFT_LICENSE_ERROR: return 1;\n  }\n  return 2;\n}\n",
        "#include <hip/hip_runtime.h>\nint code(hipblasStatus_t s) {\n  switch (s) {\n    case HIPBLAS_STATUS_SUCCESS: return 0;\n#ifndef __HIP_PLATFORM_AMD__\n    case CUFFT_LICENSE_ERROR: return 1;\n#endif\n  }\n  return 2;\n}\n",
    ),
    look_alikes: &[
        "int f(int e) { switch (e) { case cudaSuccess: return 0; } switch (e) { case CUDA_SUCCESS: return 1; } }\n",
        "int f(int e) { switch (e) {\n#ifdef DRIVER\ncase CUDA_SUCCESS:\n#else\ncase cudaSuccess:\n#endif\nreturn 0; } }\n",
    ],
};

struct Label {
    name: usize,
    /// `case NAME:`, or the use of a macro that makes a whole case of it.
    tokens: Tokens,
    is_macro: bool,
}

pub(super) fn check(file: &File, report: &mut Report) {
    if !file.mentions("case") {
        return;
    }
    let mut by_target: FxHashMap<_, Vec<Label>> = FxHashMap::default();
    let listed = file.cuda_words.iter().filter_map(|word| Some((word.first, Some(word.entry?))));
    let converted = file
        .words()
        .filter(|(word, _)| word.starts_with(b"hip") || word.starts_with(b"HIP"))
        .map(|(_, first)| (first, None));
    for (first, entry) in listed.chain(converted) {
        let status = entry.map(|entry| (entry, names::status(file, entry)));
        for label in file
            .occurrences(first)
            .filter_map(|at| label(file, at))
            .filter(|label| file.is_seen(label.name) && !file.is_own(label.name))
        {
            match status {
                Some((entry, Status::Unsupported | Status::NeedsRocm { .. } | Status::Removed { .. })) => {
                    skip(
                        file,
                        report,
                        &label,
                        format!("the target has no `{}`, so this label is unreachable", entry.cuda),
                    );
                }
                _ => by_target
                    .entry((file.enclosing(label.tokens.start), super::converted(file, label.name)))
                    .or_default()
                    .push(label),
            }
        }
    }
    for ((_, target), mut labels) in by_target.into_iter().filter(|(_, labels)| labels.len() > 1) {
        let target = String::from_utf8_lossy(target);
        labels.sort_by_key(|label| {
            (std::cmp::Reverse(shared_ending(file.word(label.name), &target)), label.name)
        });
        let kept = &labels[0];
        for label in labels[1..].iter().filter(|label| !are_alternatives(file, kept.name, label.name)) {
            let message = format!(
                "`{}` and `{}` are both `{target}` in HIP",
                file.word(kept.name),
                file.word(label.name)
            );
            let is_unreachable = hipify_mapping::name(file.text(label.name)).is_some_and(is_status_code);
            if !((is_unreachable || do_the_same(file, kept, label))
                && skip(file, report, label, message.clone()))
            {
                let finding = Finding::new(
                    &RULE,
                    file.range(label.name),
                    message + ", which makes this a duplicate label",
                );
                report.push(
                    finding.severity(Severity::Error).related(file.range(kept.name), "the other label"),
                );
            }
        }
    }
}

fn label(file: &File, name: usize) -> Option<Label> {
    let first = file.qualifier(name).unwrap_or(name);
    if file.in_directive(name) {
        None
    } else if file.is(first - 1, "case") && file.punct(name + 1) == b':' {
        Some(Label { name, tokens: first - 1..name + 2, is_macro: false })
    } else if file.punct(name - 1) == b'(' && name > 2 {
        let definition = file.definitions(name - 2).next()?;
        let is_case = file.is(definition.body.start, "case")
            && definition.body.clone().any(|at| file.is_any(at, &["return", "break"]));
        let end = file.after(name - 1);
        is_case.then(|| Label {
            name,
            tokens: name - 2..end + usize::from(file.punct(end) == b';'),
            is_macro: true,
        })
    } else {
        None
    }
}

/// Whether it could keep the label from AMD builds.
fn skip(file: &File, report: &mut Report, label: &Label, message: String) -> bool {
    let own = statements(file, label).filter(|statements| {
        let declares = statements.clone().any(|at| {
            file.enclosing(at) == file.enclosing(statements.start)
                && file.kind(at) == Kind::Word
                && file.type_before(at).is_some()
        });
        statements.start == label.tokens.end && !declares && cannot_be_entered_from_above(file, label)
    });
    let with_statements =
        own.map(|statements| file.span(label.tokens.start..statements.end)).filter(|bytes| {
            file.directives_in(bytes.clone()).iter().all(|directive| directive.kind == DirectiveKind::Pragma)
        });
    let bytes = with_statements.unwrap_or(file.span(label.tokens.clone()));
    let can_be_skipped = !label.is_macro || cannot_be_entered_from_above(file, label);
    let Some(edits) = super::for_nvidia_only(file, bytes.clone()).filter(|_| can_be_skipped) else {
        return false;
    };
    report.push_rewriting(
        Finding::new(&RULE, file.range(label.name), message).edits(edits).for_both_vendors(),
        bytes,
    );
    true
}

/// From past the labels that follow this one to the next label.
fn statements(file: &File, label: &Label) -> Option<Tokens> {
    const LONGEST: usize = 4096;
    let end = file.partner(file.enclosing(label.tokens.start)?).filter(|_| !label.is_macro)?;
    let is_label = |at: &usize| file.is_any(*at, &["case", "default"]);
    let mut start = label.tokens.end;
    while is_label(&start) && start < label.tokens.end + LONGEST {
        start = (start..end).find(|at| file.punct(*at) == b':')? + 1;
    }
    Some(start..file.outermost(start..end).find(is_label).unwrap_or(end))
        .filter(|statements| !statements.is_empty())
}

fn cannot_be_entered_from_above(file: &File, label: &Label) -> bool {
    let mut last = label.tokens.start - 1;
    if Some(last) == file.enclosing(label.tokens.start) {
        return true;
    }
    if label.is_macro {
        return file.text(file.before(last - usize::from(file.punct(last) == b';')))
            == file.text(label.tokens.start);
    }
    let opens_case_block = |close| file.punct(file.before(close)) == b':';
    last -= usize::from(file.punct(last) == b'}' && opens_case_block(last));
    let backward = std::iter::successors(Some(last - 1), |at| Some(file.before(*at))).take(256);
    let statement = backward
        .take_while(|at| {
            !matches!(file.punct(*at), b';' | b'{' | b'}' | b':') && file.kind(*at) != Kind::Edge
        })
        .last();
    file.punct(last) == b';'
        && statement.is_some_and(|first| file.is_any(first, &["break", "return", "throw", "continue"]))
}

fn do_the_same(file: &File, first: &Label, second: &Label) -> bool {
    let (Some(first), Some(second)) = (statements(file, first), statements(file, second)) else {
        return false;
    };
    let leaves = file.outermost(first.clone()).any(|at| file.is_any(at, &["break", "return"]));
    first == second
        || leaves
            && first.map(|at| super::converted(file, at)).eq(second.map(|at| super::converted(file, at)))
}

fn is_status_code(entry: &Entry) -> bool {
    ["Error", "ERROR", "STATUS"].iter().any(|word| entry.cuda.contains(word))
}

/// How many letters the two names end in alike, and how little else the first has.
fn shared_ending(name: &str, target: &str) -> (usize, std::cmp::Reverse<usize>) {
    let letters = |name: &str| {
        name.bytes()
            .rev()
            .filter(|byte| *byte != b'_')
            .map(|byte| byte.to_ascii_lowercase())
            .collect::<Vec<_>>()
    };
    (
        letters(name).into_iter().zip(letters(target)).take_while(|(a, b)| a == b).count(),
        std::cmp::Reverse(name.len()),
    )
}

fn are_alternatives(file: &File, first: usize, second: usize) -> bool {
    let chains = &file.chains;
    chains.arms_around(file.start(first)).any(|a| {
        chains.arms_around(file.start(second)).any(|b| a != b && chains.arms[a].chain == chains.arms[b].chain)
    })
}
