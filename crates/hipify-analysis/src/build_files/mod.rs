//! CMake, Make and `setup.py`.
//!
//! `make` and `cmake` read their files into lists of words, and hold the rules of their own language. The
//! rules beside them work on such words, for both.

mod cmake;
mod flag;
mod host_flags;
mod library;
mod make;
mod mpi;
mod pkg_config;
mod project;
mod pytorch_extension;
mod renamed_file;
mod setting_macro;
mod standard;
mod target_gpus;
mod text;
mod toolkit_path;
mod unchecked_calls;
mod unsupported;

use std::cmp::Reverse;

use crate::{FileKind, Finding, Input, Mode, Rule};

pub(crate) static RULES: &[&Rule] = &[
    &cmake::architecture::RULE,
    &cmake::find_cuda::RULE,
    &cmake::host_code::RULE,
    &cmake::language::RULE,
    &cmake::name::RULE,
    &cmake::openmp::RULE,
    &cmake::package::RULE,
    &cmake::separable::RULE,
    &cmake::source_language::RULE,
    &flag::RULE,
    &library::RULE,
    &make::architecture::RULE,
    &make::compiler::RULE,
    &make::host_code::RULE,
    &make::inputs::RULE,
    &make::separable::RULE,
    &pytorch_extension::RULE,
    &renamed_file::RULE,
    &setting_macro::RULE,
    &standard::RULE,
    &target_gpus::RULE,
    &toolkit_path::RULE,
    &unchecked_calls::RULE,
    &unsupported::RULE,
];

/// Build files that people write are far smaller, and CMake's parser is slow on larger ones.
const MAX_BYTES: usize = 1 << 20;

/// A compiler other than hipcc needs this macro before it can read HIP's headers.
const PLATFORM_MACRO: &str = "__HIP_PLATFORM_AMD__";

/// What other files need to know of one build file.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BuildFacts {
    /// Macros that the build defines for the compiler.
    pub defines: Vec<String>,
    /// Those of them that no condition stands around.
    pub certain_defines: Vec<String>,
    cmake: Option<Box<cmake::Facts>>,
    make: Option<Box<make::Facts>>,
}

pub(crate) fn facts(bytes: &[u8], kind: FileKind) -> BuildFacts {
    let mut facts = BuildFacts::default();
    if bytes.len() > MAX_BYTES {
        return facts;
    }
    let text = text::ascii(bytes);
    facts.defines.extend(text::defines(&text).map(str::to_owned));
    facts.certain_defines.extend(text::unconditional_lines(&text).flat_map(text::defines).map(str::to_owned));
    match kind {
        FileKind::CMake => facts.cmake = Some(Box::new(cmake::facts(&text, &mut facts.defines))),
        FileKind::Make => facts.make = Some(Box::new(make::facts(&text))),
        _ => {}
    }
    setting_macro::add_implied(&text, &mut facts.defines);
    facts.defines.sort_unstable();
    facts.defines.dedup();
    facts
}

pub(crate) fn check(bytes: &[u8], input: &Input) -> Vec<Finding> {
    if input.settings.mode == Mode::Header {
        return Vec::new();
    }
    let text = text::ascii(bytes);
    if text.len() > MAX_BYTES {
        return Vec::from_iter(text::mentions(&text, &["cuda", "nvcc"]).then(unsupported::too_large));
    }
    let mut findings = Vec::new();
    match input.kind {
        FileKind::CMake => cmake::check(&text, input, &mut findings),
        FileKind::Make => make::check(&text, input, &mut findings),
        _ => pytorch_extension::check(&text, &mut findings),
    }
    renamed_file::check(&text, input, &mut findings);
    settle(&mut findings);
    findings
}

/// Makes a file's fixes one whole: half a conversion builds for neither vendor. A finding inside what
/// another rewrites is dropped, and two deletions may share the blanks between them.
fn settle(findings: &mut Vec<Finding>) {
    let mut spans = Vec::new();
    for (owner, finding) in findings.iter_mut().enumerate() {
        match &mut finding.fix {
            Some(fix) => {
                fix.group = Some("build");
                spans.extend(fix.edits.iter_mut().map(|edit| (owner, true, &mut edit.range)));
            }
            None => spans.push((owner, false, &mut finding.range)),
        }
    }
    spans.sort_by_key(|(_, is_edit, range)| {
        (range.start, range.start < range.end, Reverse(range.end), !is_edit)
    });
    let (mut swallowed, mut covered) = (Vec::new(), 0);
    for (owner, is_edit, range) in spans {
        if range.start < covered && range.end <= covered {
            swallowed.push(owner);
        } else if is_edit {
            range.start = range.start.max(covered);
            covered = range.end;
        }
    }
    swallowed.sort_unstable();
    let kept = std::mem::take(findings)
        .into_iter()
        .enumerate()
        .filter(|(owner, _)| swallowed.binary_search(owner).is_err());
    findings.extend(kept.map(|(_, finding)| finding));
}
