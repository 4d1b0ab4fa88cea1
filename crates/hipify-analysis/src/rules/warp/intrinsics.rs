//! The functions that work across the lanes of a warp, and their uses in a file.

use crate::FileKind;
use crate::context::File;
use crate::project::Form;
use crate::support::Pieces;
use crate::syntax::{Kind, Scope, Source, Tokens};

/// Their first argument is a mask of lanes.
#[rustfmt::skip]
pub(super) const MASKED: &[&str] = &[
    "__shfl_sync", "__shfl_up_sync", "__shfl_down_sync", "__shfl_xor_sync", "__ballot_sync", "__any_sync",
    "__all_sync", "__uni_sync", "__match_any_sync", "__match_all_sync", "__reduce_add_sync", "__reduce_min_sync",
    "__reduce_max_sync", "__reduce_and_sync", "__reduce_or_sync", "__reduce_xor_sync",
];

pub(super) const MASKLESS: &[&str] = &[
    "__shfl",
    "__shfl_up",
    "__shfl_down",
    "__shfl_xor",
    "__ballot",
    "__any",
    "__all",
    "__activemask",
    "__syncwarp",
];

/// They return a mask of lanes.
pub(super) const MASK_RESULTS: &[&str] =
    &["__ballot", "__ballot_sync", "__activemask", "__match_any_sync", "__match_all_sync"];

/// What the support header calls an intrinsic, or the first part of one.
pub(super) fn counterpart(cuda: &str) -> String {
    format!("hipify::{}", cuda.trim_start_matches('_'))
}

pub(super) fn pieces(name: &str) -> Pieces {
    Pieces::providing(name.as_bytes()).unwrap_or_default()
}

pub(super) fn all_uses<'f>(file: &'f File) -> impl Iterator<Item = usize> + 'f {
    uses(file, MASKED).chain(uses(file, MASKLESS))
}

/// Where these intrinsics are CUDA's or HIP's.
pub(super) fn uses<'f>(file: &'f File, names: &'static [&str]) -> impl Iterator<Item = usize> + 'f {
    names.iter().flat_map(|name| file.named(name)).filter(|at| {
        // `__any` and `__all` are also names of parameters in library code.
        let is_function = file.punct(at + 1) == b'(' || !file.is_any(*at, &["__any", "__all"]);
        is_function
            && file.is_seen(*at)
            && file.is_compiled_text(*at)
            && !file.is(at - 1, "##")
            && !file.is_member(*at)
            && file.qualifier(*at).is_none()
            && !(file.is_own(*at)
                && (is_replaced(file, *at) || !file.is_gpu_code() && file.file_kind == FileKind::Cpp))
            && file.declaration(*at).is_none()
    })
}

/// Whether the project's own name is what every build calls. An overload for one more type, or a macro
/// for some versions of CUDA, does what the intrinsic does, and the support header takes any type.
fn is_replaced(file: &File, at: usize) -> bool {
    let name = file.text(at);
    let mut exports = file.visible().flat_map(|facts| facts.exports_of(name));
    let in_a_header = exports.any(|export| {
        matches!(export.scope, Scope::Member(_))
            || matches!(export.form, Form::Shim | Form::ForAmd)
            || !export.is_conditional && file.is_defined_elsewhere(name)
    });
    let in_a_namespace = || {
        let functions = file.named(file.word(at)).take(64).filter_map(|other| file.declaration(other));
        functions.into_iter().any(|declaration| matches!(declaration.scope, Scope::Member(_)))
    };
    in_a_header
        || file.definitions(at).any(|definition| file.chains.is_certain(file.start(definition.name)))
        || in_a_namespace()
}

/// The arguments of the call of `name`, going by tokens.
pub(super) fn arguments(source: &Source, name: usize) -> Vec<Tokens> {
    let list = source.call_parenthesis(name).and_then(|open| Some(open + 1..source.partner(open)?));
    list.map(|list| source.parameters(list)).unwrap_or_default()
}

/// Whether the result of the call at `name` changes with the number of lanes in a wave.
pub(super) fn depends_on_width(source: &Source, name: usize) -> bool {
    let word = source.word(name);
    if word.starts_with("__shfl") {
        return arguments(source, name).len() < 3 + usize::from(word.ends_with("_sync"));
    }
    word != "__syncwarp"
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MaskBits {
    ThirtyTwo,
    SixtyFour,
}

/// The size of the mask that the call at `name` passes, where the file shows it.
pub(super) fn passed_mask(source: &Source, name: usize) -> Option<MaskBits> {
    bits_of(source, arguments(source, name).into_iter().next()?, true)
}

/// The size of what receives the mask that the call at `name` returns, where the file shows it.
pub(super) fn received_mask(source: &Source, name: usize) -> Option<MaskBits> {
    if source.punct(name - 1) == b'=' {
        return bits_of_type(source, source.declared_type(name - 2)?);
    }
    match source.word(source.callee_around(name)?) {
        "__popc" | "__ffs" | "__clz" | "__brev" => Some(MaskBits::ThirtyTwo),
        "__popcll" | "__ffsll" | "__clzll" | "__brevll" => Some(MaskBits::SixtyFour),
        _ => None,
    }
}

fn bits_of(source: &Source, expression: Tokens, through_macros: bool) -> Option<MaskBits> {
    let mut found = None;
    for at in expression.take(32) {
        let word = source.word(at);
        let bits = match source.kind(at) {
            Kind::Number if word.contains(['l', 'L']) || word.starts_with("0x") && word.len() > 11 => {
                Some(MaskBits::SixtyFour)
            }
            Kind::Number => Some(MaskBits::ThirtyTwo),
            Kind::Word => bits_of_type(source, at)
                .or_else(|| bits_of(source, source.definitions(at).find(|_| through_macros)?.body, false))
                .or_else(|| bits_of_type(source, source.declared_type(at)?)),
            _ => continue,
        };
        // A word of unknown type may be the wider operand.
        found = Some(bits?);
        if found == Some(MaskBits::SixtyFour) {
            break;
        }
    }
    found
}

fn bits_of_type(source: &Source, last_word: usize) -> Option<MaskBits> {
    match source.size_of(last_word..last_word + 1)? {
        8 if source.kind(last_word) == Kind::Word => Some(MaskBits::SixtyFour),
        4 => Some(MaskBits::ThirtyTwo),
        _ => None,
    }
}
