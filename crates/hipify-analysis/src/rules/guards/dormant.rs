//! An error must be true. In code that the project as it stands never compiles, it is a warning.

use crate::context::File;
use crate::preprocessor::{Lookup, MacroKind, constant, holds, macro_kind};
use crate::{FileKind, Finding, Severity};

const NOTE: &str = " (only in builds that compile this code)";

pub(crate) fn soften_dormant_errors(file: &File, findings: &mut [Finding]) {
    let mut is_dormant: Vec<Option<bool>> = vec![None; file.chains.arms.len()];
    for finding in findings.iter_mut().filter(|finding| finding.severity == Severity::Error) {
        let offset = finding.range.start;
        let in_dormant_arm = file.chains.arms_around(offset).any(|arm| {
            if is_dormant[arm].is_none() {
                let chain = &file.chains.chains[file.chains.arms[arm].chain];
                let taken =
                    file.chains.taken(chain, |opener| holds(file, opener, &|name| by_default(file, name)));
                chain.arms.iter().zip(taken).for_each(|(arm, taken)| {
                    is_dormant[*arm] = Some(taken == Some(false) && !chain.is_include_guard)
                });
            }
            is_dormant[arm] == Some(true)
        });
        if in_dormant_arm || is_in_unused_macro(file, offset) {
            finding.severity = Severity::Warning;
            finding.message += NOTE;
        }
    }
}

/// A macro's state in a Linux build with no flags but those of the project's build files.
pub(super) fn by_default(file: &File, name: usize) -> Lookup {
    let word = file.word(name);
    match (word, macro_kind(word)) {
        (
            "_WIN32" | "_WIN64" | "WIN32" | "WIN64" | "_MSC_VER" | "__APPLE__" | "__QNX__" | "__ANDROID__"
            | "__INTELLISENSE__",
            _,
        ) => Lookup::Undefined,
        ("__CUDACC_RTC__" | "__HIPCC_RTC__", _) => Lookup::Undefined,
        ("__linux__" | "__unix__" | "__GNUC__", _) => Lookup::Defined(None),
        (_, MacroKind::CudaCompiler | MacroKind::HipCompiler)
            if matches!(file.file_kind, FileKind::Cuda | FileKind::Hip) =>
        {
            Lookup::Defined(Some(1))
        }
        (_, MacroKind::Other | MacroKind::NvidiaSwitch) => projects_own(file, name),
        _ => Lookup::Unknown,
    }
}

fn projects_own(file: &File, name: usize) -> Lookup {
    let word = file.word(name);
    let is_undefined = |at| file.is(at - 1, "undef");
    if let Some(definition) = file.definitions(name).next() {
        let is_certain = definition.name < name
            && !file.chains.is_conditional(file.start(definition.name))
            && !file.named(word).any(is_undefined);
        return if is_certain { Lookup::Defined(constant(file, name..name + 1)) } else { Lookup::Unknown };
    }
    // Reserved names, and those of the GPU's libraries, come from headers that we do not read.
    let is_foreign = word.starts_with('_')
        || ["CU", "HIP", "THRUST", "cu", "hip"].iter().any(|prefix| word.starts_with(prefix))
            && (hipify_mapping::name(word.as_bytes()).is_some()
                || hipify_mapping::include_guard(word.as_bytes()).is_some()
                || !word.starts_with("CU"));
    let is_defined = || {
        file.project.build_always_defines(word.as_bytes(), file.path)
            || file.is_defined_in_other_source(word.as_bytes())
    };
    if is_foreign || is_defined() { Lookup::Unknown } else { Lookup::Undefined }
}

fn is_in_unused_macro(file: &File, offset: usize) -> bool {
    let is_included =
        || file.project.index_of(file.path).is_some_and(|index| !file.project.includers_of(index).is_empty());
    let definition = file.directive_at(offset).and_then(|directive| file.as_macro(directive));
    definition.is_some_and(|definition| file.named(file.word(definition.name)).nth(1).is_none())
        && file.file_kind != FileKind::Header
        && !file.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cuh"))
        && !is_included()
        && !file.includes().any(|include| include.quoted && include.range.start > offset)
}
