//! Finds the uses of members of the cooperative groups' namespace.

use super::File;
use crate::index::Signs;
use crate::semantic::{Expr, Token, Type};

pub(crate) const NAMESPACE: &str = "cooperative_groups";

/// Whether the file may use the namespace at all.
pub(crate) fn is_in_reach(file: &File) -> bool {
    file.mentions(NAMESPACE) || (file.visible_signs() | file.signs_around()).contains(Signs::GROUPS_HEADER)
}

/// The uses of `name` as a member of the namespace.
pub(crate) fn uses<'f>(file: &'f File, name: &str) -> impl Iterator<Item = Token<'f>> + use<'f> {
    let is_in_namespace = |path: &str| path.split("::").any(|part| part == NAMESPACE);
    // Argument-dependent lookup finds a function whose first argument is a group.
    let takes_group = move |name: Token| {
        let group = name.call().filter(|_| name.is_api()).and_then(|call| call.argument(0)).map(Expr::ty);
        matches!(group, Some(Type::External { name, .. }) if is_in_namespace(&name))
    };
    file.occurrences(name).filter(move |name| {
        name.is_code() && !name.is_member() && (name.is_member_of(is_in_namespace) || takes_group(*name))
    })
}

/// Whether only thread blocks are used. They have no warps in them, so HIP's own serve.
///
/// Files pass groups to each other and repeat the alias `cg`, so all that share a header with groups choose alike.
pub(crate) fn hips_own_serve(file: &File) -> bool {
    let has_all_files = file.index.layout().has_all_files;
    let is_unit = file.signs_above().is_none() && file.path.extension().is_some_and(|ending| ending == "cu");
    let stands_alone = is_unit && !file.is_compiled_with(Signs::BLOCK_GROUPS);
    !file.visible_signs().contains(Signs::OTHER_GROUPS)
        && (stands_alone || has_all_files && !file.index.all_signs().contains(Signs::OTHER_GROUPS))
}
