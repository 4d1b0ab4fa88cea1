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
