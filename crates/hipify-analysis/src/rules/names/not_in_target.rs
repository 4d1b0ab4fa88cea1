use hipify_mapping::HipName;

use crate::port::File;
use crate::port::names::with_note;
use crate::preprocessor::MacroKind;
use crate::proposal::{Proposal, Specificity};
use crate::semantic::Token;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "not-in-target",
    severity: Severity::Error,
    summary: "A HIP name or header that the target ROCm lacks",
    explanation: "HIP code is checked against the target too, so that a port can move from one release to another. A \
        name that came later is an error. One that the target has removed is replaced if it has a successor. Code \
        under a test of HIP's or ROCm's version is left alone.",
    example: Example::new("#include <hip/hip_runtime.h>\nhipLaunchConfig_t config;\n", "")
        .in_file("example.hip"),
    look_alikes: &[
        "#if HIP_VERSION_MAJOR >= 7\nhipLaunchConfig_t config;\n#endif\n",
        "struct hipLaunchConfig_t { int grid; };\nhipLaunchConfig_t config;\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let rocm = file.settings.rocm;
    let is_hips = |word: &[u8]| {
        [&b"hip"[..], b"HIP", b"__hip", b"__HIP_", b"__AMDGCN"].iter().any(|it| word.starts_with(it))
    };
    for first in file.words(is_hips) {
        let Some(name) =
            HipName::lacking(first.text(), rocm).filter(|name| !file.is_declared_anywhere(name.hip))
        else {
            continue;
        };
        let uses = file.uses(name.hip).filter(|token| token.is_code() && !is_under_release_test(*token));
        proposals.extend(uses.map(|token| proposal(file, token.bytes(), name)));
    }
    for include in file.includes() {
        if let Some(header) = HipName::lacking_header(&include.path, rocm)
            && file.resolve(&include).is_none()
            && !is_under_release_test(file.token_at(include.bytes.start))
        {
            proposals.push(proposal(file, include.bytes, header));
        }
    }
}

fn is_under_release_test(token: Token) -> bool {
    let is_about_release = |name: Token| {
        name.macro_kind() == MacroKind::AmdDetail
            || name.is(token.text())
            || name.is("__has_include")
            || name.text().contains("VERSION")
    };
    token.branches().any(|branch| branch.conditional().names().any(is_about_release))
}

fn proposal(file: &File, bytes: std::ops::Range<usize>, name: HipName) -> Proposal {
    let (hip, rocm) = (name.hip, file.settings.rocm);
    let proposal = |message| Proposal::new(&RULE, bytes.clone(), message).specificity(Specificity::Name);
    match (name.releases.until.filter(|until| *until <= rocm), name.successor) {
        (Some(removed), Some(successor)) => {
            let message = format!("ROCm {removed} removed `{hip}`; `{successor}` takes its place");
            proposal(message).severity(Severity::Info).rename(successor)
        }
        (Some(removed), None) => {
            proposal(with_note(format!("ROCm {removed} removed `{hip}`"), Some(name.advice)))
        }
        (None, _) => {
            let added = name.releases.from.unwrap_or(rocm);
            proposal(format!("`{hip}` needs ROCm {added}; the target is {rocm}")).needs_rocm(added)
        }
    }
}
