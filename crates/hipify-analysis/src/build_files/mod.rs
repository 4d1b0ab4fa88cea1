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

use std::path::Path;

pub(crate) use project::Project;

use crate::index::Defines;
use crate::{FileKind, Finding, Mode, Rule, Settings};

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

pub(crate) struct Input<'a> {
    /// Relative to the project's root.
    pub path: &'a Path,
    pub kind: FileKind,
    pub settings: &'a Settings,
    pub project: &'a Project,
}

/// What other files need to know of one build file.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BuildFacts {
    cmake: Option<Box<cmake::Facts>>,
    make: Option<Box<make::Facts>>,
}

pub(crate) fn facts(bytes: &[u8], kind: FileKind) -> (BuildFacts, Defines) {
    let (mut facts, mut defines) = (BuildFacts::default(), Defines::default());
    if bytes.len() > MAX_BYTES {
        return (facts, defines);
    }
    let text = text::ascii(bytes);
    defines.possible.extend(text::defines(&text).map(str::to_owned));
    defines.certain.extend(text::unconditional_lines(&text).flat_map(text::defines).map(str::to_owned));
    match kind {
        FileKind::CMake => facts.cmake = Some(Box::new(cmake::facts(&text, &mut defines.possible))),
        FileKind::Make => facts.make = Some(Box::new(make::facts(&text))),
        _ => {}
    }
    setting_macro::add_implied(&text, &mut defines.possible);
    defines.possible.sort_unstable();
    defines.possible.dedup();
    (facts, defines)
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
    // Half a conversion builds for neither vendor.
    findings.iter_mut().flat_map(|finding| &mut finding.fix).for_each(|fix| fix.group = Some("build"));
    findings
}
