//! An error must be true. In code that the project as it stands never compiles, it is a warning.

use rustc_hash::FxHashMap;

use super::File;
use crate::preprocessor::BranchId;
use crate::preprocessor::{MacroKind, MacroState};
use crate::proposal::Proposal;
use crate::semantic::{MacroDefinition, Token};
use crate::{FileKind, Severity};

const NOTE: &str = " (only in builds that compile this code)";

pub(crate) fn soften_errors_in_unused_code(file: &File, proposals: &mut [Proposal]) {
    let mut is_skipped = FxHashMap::<BranchId, bool>::default();
    for finding in proposals.iter_mut().map(|it| &mut it.finding).filter(|it| it.severity == Severity::Error)
    {
        let in_skipped_branch = file.branches_around(finding.range.start).any(|branch| {
            if !is_skipped.contains_key(&branch.id) {
                let conditional = branch.conditional();
                let outcomes = conditional.evaluate(|name| by_default(file, name)).into_iter();
                is_skipped.extend(
                    outcomes
                        .map(|(it, taken)| (it.id, taken == Some(false) && !conditional.is_include_guard())),
                );
            }
            is_skipped[&branch.id]
        });
        if in_skipped_branch || is_in_unused_macro(file, finding.range.start) {
            finding.severity = Severity::Warning;
            finding.message += NOTE;
        }
    }
}

/// A macro's state in a Linux build with no flags but those of the project's build files.
fn by_default(file: &File, name: Token) -> MacroState {
    const OTHER_SYSTEMS: &[&str] =
        &["_WIN32", "_WIN64", "WIN32", "WIN64", "_MSC_VER", "__APPLE__", "__QNX__", "__ANDROID__"];
    match name.macro_kind() {
        _ if name.is_any(OTHER_SYSTEMS) || name.is_any(&["__CUDACC_RTC__", "__HIPCC_RTC__"]) => {
            MacroState::Undefined
        }
        _ if name.is_any(&["__linux__", "__unix__", "__GNUC__"]) => MacroState::Defined(None),
        MacroKind::Editor => MacroState::Undefined,
        kind if kind.is_gpu_compiler() && matches!(file.kind, FileKind::Cuda | FileKind::Hip) => {
            MacroState::Defined(Some(1))
        }
        MacroKind::Other | MacroKind::NvidiaSwitch => projects_own(file, name),
        _ => MacroState::Unknown,
    }
}

fn projects_own(file: &File, name: Token) -> MacroState {
    let word = name.text();
    if file.macros_named(word).iter().any(|definition| definition.name.is_in_own_file()) {
        let is_certain = |definition: &MacroDefinition| {
            definition.name.is_in_own_file() && !definition.name.is_conditional()
        };
        let is_defined = name.macro_definitions().iter().any(is_certain)
            && !file.occurrences(word).any(Token::is_undefined_here);
        return if is_defined { MacroState::Defined(name.constant()) } else { MacroState::Unknown };
    }
    // Reserved names, and those of the GPU's libraries, come from headers that we do not read.
    let is_cudas = hipify_mapping::name(word.as_bytes()).is_some()
        || hipify_mapping::include_guard(word.as_bytes()).is_some();
    let is_foreign = ["_", "HIP", "THRUST", "cu", "hip"].iter().any(|it| word.starts_with(it))
        || word.starts_with("CU") && is_cudas;
    let is_defined =
        || file.index.build_always_defines(word, file.path) || file.is_defined_in_other_source(word);
    if is_foreign || is_defined() { MacroState::Unknown } else { MacroState::Undefined }
}

fn is_in_unused_macro(file: &File, offset: usize) -> bool {
    let later_header_may_use_it =
        || file.all_includes().any(|include| include.quoted && include.bytes.start > offset);
    let definition = file.directive_at(offset).and_then(|_| file.token_at(offset).macro_around());
    definition.is_some_and(|definition| file.all_occurrences(definition.name.text()).nth(1).is_none())
        && !file.is_header()
        && file.signs_above().is_none()
        && !later_header_may_use_it()
}
