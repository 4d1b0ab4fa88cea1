//! The functions that work across the lanes of a warp, and their uses in a file.

use hipify_mapping::{BEHAVIOURS, Behaviour, Version};

use super::File;
use crate::FileKind;
use crate::semantic::{Binding, Declaration, Span, Token, Usage};

/// A file's warp edits are only right together.
pub(crate) const GROUP: &str = "warp";

/// Their first argument is a mask of lanes.
#[rustfmt::skip]
pub(crate) const MASKED: &[&str] = &[
    "__shfl_sync", "__shfl_up_sync", "__shfl_down_sync", "__shfl_xor_sync", "__ballot_sync", "__any_sync",
    "__all_sync", "__uni_sync", "__match_any_sync", "__match_all_sync", "__reduce_add_sync", "__reduce_min_sync",
    "__reduce_max_sync", "__reduce_and_sync", "__reduce_or_sync", "__reduce_xor_sync",
];

#[rustfmt::skip]
pub(crate) const MASKLESS: &[&str] =
    &["__shfl", "__shfl_up", "__shfl_down", "__shfl_xor", "__ballot", "__any", "__all", "__activemask", "__syncwarp"];

/// They return a mask of lanes.
pub(crate) const MASK_RESULTS: &[&str] =
    &["__ballot", "__ballot_sync", "__activemask", "__match_any_sync", "__match_all_sync"];

pub(crate) fn all_uses<'f>(file: &'f File) -> impl Iterator<Item = Token<'f>> {
    uses(file, MASKED).chain(uses(file, MASKLESS))
}

/// Where these functions are CUDA's or HIP's.
pub(crate) fn uses<'f>(file: &'f File, names: &'static [&str]) -> impl Iterator<Item = Token<'f>> {
    names.iter().flat_map(|name| file.occurrences(name)).filter(|name| {
        // `__any` and `__all` are also names of parameters in library code.
        let is_function = name.is_called() || !name.is_any(&["__any", "__all"]);
        let is_global = match name.binding() {
            Binding::External(scope) => scope.is_empty() && !name.is_member(),
            Binding::Project(found) => !found.into_iter().any(|it| replaces(file, it)),
            Binding::Unknown => false,
        };
        is_function
            && is_global
            && name.is_code()
            && name.as_declaration().is_none()
            && (!name.is_pasted() || name.is_pasted_prefix())
    })
}

/// Whether the project's own name is what every build calls. An overload for one more type, or a macro for some
/// versions of CUDA, does what CUDA's function does, and the support header takes any type.
fn replaces(file: &File, declaration: Declaration) -> bool {
    let imitates_gpu = !file.is_gpu_code() && file.kind == FileKind::Cpp;
    let is_always_a_macro = declaration.is_macro() && declaration.name.is_certain();
    let is_ported =
        declaration.is_shim_line() || declaration.is_for_amd() && !declaration.name.is_in_own_file();
    declaration.hides_api() && (imitates_gpu || is_always_a_macro || is_ported || !declaration.is_global())
}

/// Whether the result of the call of `name` changes with the number of lanes in a wave.
pub(crate) fn depends_on_width(name: Token) -> bool {
    if !name.text().starts_with("__shfl") {
        return !name.is("__syncwarp");
    }
    let width_position = if name.text().ends_with("_sync") { 3 } else { 2 };
    name.call().is_none_or(|call| call.argument(width_position).is_none())
}

/// The size of the mask that the call of `name` passes. One from `__activemask` has the size that each vendor wants.
pub(crate) fn passed_mask_bits(name: Token) -> Option<u8> {
    let mask = name.call()?.argument(0)?;
    mask.ty().promoted().integer_bits().filter(|_| !has_vendors_width(mask.span(), 0))
}

/// Whether a mask that a warp function returns is among `tokens`, directly or through `auto` or a macro.
fn has_vendors_width(tokens: Span, depth: usize) -> bool {
    let stands_for = |it: &Declaration| match it.as_macro() {
        Some(definition) => has_vendors_width(definition.body(), depth + 1),
        None => {
            it.has_specifier("auto")
                && it.initializer().is_some_and(|value| has_vendors_width(value.span(), depth + 1))
        }
    };
    let mut words = tokens.tokens().filter(|word| word.is_identifier()).take(8);
    words.any(|word| word.is_any(MASK_RESULTS) || depth < 2 && word.declarations().iter().any(stands_for))
}

/// The size of what receives the mask that the call of `name` returns.
pub(crate) fn received_mask_bits(name: Token) -> Option<u8> {
    let result = name.call()?.expr;
    match result.usage() {
        Usage::Argument { call, .. } => match call.name()?.text() {
            "__popc" | "__ffs" | "__clz" | "__brev" => Some(32),
            "__popcll" | "__ffsll" | "__clzll" | "__brevll" => Some(64),
            _ => None,
        },
        Usage::Initializes(variable) if variable.has_specifier("auto") => None,
        _ => result.destination_type().integer_bits(),
    }
}

/// Whether the file has masks of 32 bits or PTX on lanes. Code that has them was renamed, but never ported.
pub(super) fn has_what_hip_rejects(file: &File) -> bool {
    const PTX: &[&str] = &["%laneid", "%lanemask_", "%warpid", "shfl.", "vote.", "redux.sync", "activemask."];
    uses(file, MASKED).any(|name| passed_mask_bits(name) == Some(32))
        || file.asm_statements().any(|statement| PTX.iter().any(|sign| statement.template.contains(sign)))
}

/// The macro under which older releases declare the `_sync` functions.
pub(crate) const SWITCH: &str = "HIP_ENABLE_WARP_SYNC_BUILTINS";

/// The release that declares them without [`SWITCH`], along with `__syncwarp` and the reductions, if the target is older.
pub(crate) fn always_declared_from(file: &File) -> Option<Version> {
    BEHAVIOURS.find(SWITCH, Behaviour::Switch, file.settings.rocm)?.releases.until
}
