use std::cmp::Reverse;

use hipify_mapping::Status;
use rustc_hash::FxHashMap;

use crate::fixes::guard;
use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::{CaseLabel, Span, Token};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "case-label",
    severity: Severity::Info,
    summary: "A `case` label for a value that HIP lacks, or merges with another",
    explanation: "HIP never produces a value that it has no enumerator for, so such a label is unreachable and is kept \
        for NVIDIA builds only, with the statements that only it leads to. So is a label that becomes a duplicate of one \
        that does the same, or of the status code that HIP really returns. Other duplicates are errors.",
    example: Example::new(
        "#include <cufft.h>\nint code(cufftResult result) {\n  switch (result) {\n    case CUFFT_SUCCESS: return 0;\n    case CUFFT_LICENSE_ERROR: return 1;\n  }\n  return 2;\n\
         }\n",
        "#include <hipfft/hipfft.h>\nint code(hipfftResult result) {\n  switch (result) {\n    case HIPFFT_SUCCESS: return 0;\n\
         #ifndef __HIP_PLATFORM_AMD__\n    case CUFFT_LICENSE_ERROR: return 1;\n#endif\n  }\n  return 2;\n\
         }\n",
    ),
    look_alikes: &[
        "int f(int e) { switch (e) { case cudaSuccess: return 0; } switch (e) { case CUDA_SUCCESS: return 1; } }\n",
        "int f(int e) { switch (e) {\n#ifdef DRIVER\ncase CUDA_SUCCESS:\n#else\ncase cudaSuccess:\n#endif\nreturn 0; } }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let mut by_value: FxHashMap<_, Vec<CaseLabel>> = FxHashMap::default();
    for word in file.api_words().filter(|_| file.mentions("case")) {
        let status = word.entry.map(|entry| file.status(entry));
        let labels = word.uses().filter(|name| !name.is_in_directive()).filter_map(Token::case_label);
        for label in labels.filter(|_| status.is_some() || word.first.text().starts_with(['h', 'H'])) {
            if let Some(Status::Unsupported | Status::NeedsRocm { .. } | Status::Removed { .. }) = status {
                proposals.extend(skipped(
                    file,
                    label,
                    format!("the target has no `{}`, so this label is unreachable", label.name),
                ));
            } else {
                by_value.entry((label.switch_start(), file.converted(label.name))).or_default().push(label);
            }
        }
    }
    for ((_, value), mut labels) in by_value {
        labels.sort_by_key(|label| (Reverse(likeness(label.name.text(), value)), label.name.bytes().start));
        let kept = labels[0];
        for label in labels[1..].iter().copied().filter(|label| !label.name.is_alternative_to(kept.name)) {
            let message = format!("`{}` and `{}` are both `{value}` in HIP", kept.name, label.name);
            let skipped = (is_status_code(label.name.text()) || do_the_same(file, kept, label))
                .then(|| skipped(file, label, message.clone()));
            proposals.push(skipped.flatten().unwrap_or_else(|| {
                let proposal = Proposal::new(
                    &RULE,
                    label.name.bytes(),
                    message + ", which makes this a duplicate label",
                );
                proposal.severity(Severity::Error).related(kept.name.bytes(), "the other label")
            }));
        }
    }
}

/// Keeps the label from AMD builds, with the statements that only it leads to, if that can be done.
fn skipped(file: &File, label: CaseLabel, message: String) -> Option<Proposal> {
    let statements = label.statements();
    // A later case may use what these statements declare.
    let declares =
        statements.iter().flat_map(|it| it.outermost_tokens()).any(|word| word.as_declaration().is_some());
    let with_statements = statements
        .last()
        .filter(|_| !declares && label.is_only_way_in())
        .map(|last| label.span.bytes().start..last.bytes().end);
    let bytes =
        with_statements.filter(|bytes| file.has_only_pragmas(bytes.clone())).unwrap_or(label.span.bytes());
    let edits = guard::for_nvidia_only(file, bytes.clone())
        .filter(|_| !label.is_macro || !label.may_be_entered_from_above())?;
    Some(Proposal::new(&RULE, label.name.bytes(), message).guard_out(bytes, edits))
}

fn do_the_same(file: &File, first: CaseLabel, second: CaseLabel) -> bool {
    let (first, second) = (first.statements(), second.statements());
    let words = |statements: &[Span]| {
        statements
            .iter()
            .flat_map(|it| it.tokens())
            .map(|it| file.converted(it).to_owned())
            .collect::<Vec<_>>()
    };
    let are_the_same = first.first().zip(second.first()).is_some_and(|(a, b)| a.first() == b.first());
    are_the_same || first.last().is_some_and(|last| last.always_leaves()) && words(&first) == words(&second)
}

/// HIP returns only the code that it has, so a second name of CUDA's for it is never seen.
fn is_status_code(name: &str) -> bool {
    hipify_mapping::name(name.as_bytes()).is_some()
        && ["Error", "ERROR", "STATUS"].iter().any(|word| name.contains(word))
}

/// How many letters the two names end in alike, and how little else the first has.
fn likeness(name: &str, target: &str) -> (usize, Reverse<usize>) {
    let letters = |name: &str| {
        name.bytes()
            .rev()
            .filter(|byte| *byte != b'_')
            .map(|byte| byte.to_ascii_lowercase())
            .collect::<Vec<_>>()
    };
    (letters(name).into_iter().zip(letters(target)).take_while(|(a, b)| a == b).count(), Reverse(name.len()))
}
