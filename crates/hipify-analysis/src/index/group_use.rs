//! How much of cooperative groups a file uses. In doubt, it counts as more.

use super::Signs;
use crate::syntax::Source;

const NAMESPACE: &str = "cooperative_groups";

/// The members of the namespace that are the same in every release of HIP.
const AS_IN_HIP: &[&str] = &["thread_block", "this_thread_block", "sync"];

/// Names that belong to the other groups, however they are qualified.
const OTHER_NAMES: &[&str] = &[
    "block_tile_memory",
    "cluster_group",
    "coalesced_group",
    "coalesced_threads",
    "grid_group",
    "invoke_one",
    "invoke_one_broadcast",
    "memcpy_async",
    "multi_grid_group",
    "this_cluster",
    "this_grid",
    "this_multi_grid",
    "this_thread",
    "thread_block_tile",
    "thread_group",
    "tiled_partition",
];

/// Members of CUDA's `thread_block` that some release of HIP lacks.
const OTHER_MEMBERS: &[&str] = &["barrier_arrive", "barrier_wait", "dim_threads", "group_dim", "num_threads"];

pub(super) fn signs(source: &Source) -> Signs {
    let mut signs = Signs::empty();
    signs.set(Signs::BLOCK_GROUPS, source.mentions(NAMESPACE) || source.mentions("thread_block"));
    signs.set(Signs::OTHER_GROUPS, has_other_names(source) || uses_more_of_namespace(source));
    signs
}

fn has_other_names(source: &Source) -> bool {
    let is_standard = |at: usize| source.is(at - 1, "::") && source.is(at - 2, "std");
    let is_member_call = |at: usize| source.is_any(at - 1, &[".", "->", "::"]) && source.is(at + 1, "(");
    OTHER_NAMES.iter().flat_map(|name| source.named(name)).any(|at| !is_standard(at))
        || OTHER_MEMBERS.iter().flat_map(|name| source.named(name)).any(is_member_call)
}

fn uses_more_of_namespace(source: &Source) -> bool {
    let alias = |at: usize| {
        let start = if source.is(at - 1, "::") { at - 1 } else { at };
        source.is(start - 1, "=").then(|| source.word(start - 2))
    };
    // An alias from a header is known by its customary name.
    let mut scopes: Vec<_> = source.named(NAMESPACE).filter_map(alias).chain([NAMESPACE, "cg"]).collect();
    scopes.sort_unstable();
    scopes.dedup();
    let mut uses = scopes.into_iter().flat_map(|scope| source.named(scope));
    let is_converted = |at: usize| source.is(at - 1, "::") && source.is(at - 2, "hipify");
    let is_free_call = |at: usize| !source.is_any(at - 1, &[".", "->"]);
    uses.any(|at| source.is(at + 1, "::") && !source.is_any(at + 2, AS_IN_HIP))
        || source.named(NAMESPACE).any(|at| is_converted(at) || source.is(at + 1, "{"))
        || source.mentions(NAMESPACE) && source.named("synchronize").any(is_free_call)
}
