use hipify_mapping::Library;

use crate::port::File;
use crate::port::groups;
use crate::proposal::{Proposal, Specificity};
use crate::semantic::Token;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "device-feature",
    severity: Severity::Error,
    summary: "A device feature of NVIDIA's GPUs that AMD's lack",
    explanation: "Thread-block clusters, named barriers, addresses within a state space and the collectives that update \
        a `cuda::atomic` have no counterpart in HIP, and none that the support header could write. The message says \
        how to restructure the code.",
    example: Example::new(
        "#include <cuda_runtime.h>\n\
         __device__ size_t offset(void* p) { return __cvta_generic_to_shared(p); }\n",
        "#include <hip/hip_runtime.h>\n\
         __device__ size_t offset(void* p) { return __cvta_generic_to_shared(p); }\n",
    ),
    look_alikes: &["struct Map { int this_cluster(); };\nint f(Map m) { return m.this_cluster(); }\n"],
};

const CLUSTERS: &str = "AMD GPUs have no clusters of blocks; exchange the data through global memory";

#[rustfmt::skip]
const FUNCTIONS: &[(&[&str], &str)] = &[
    (
        &["__cluster_dims__", "__clusterDim", "__clusterIdx", "__clusterRelativeBlockRank", "__clusterSizeInBlocks",
          "__cluster_barrier_arrive", "__cluster_barrier_wait", "__cluster_map_shared_rank", "__threadfence_cluster"],
        CLUSTERS,
    ),
    (
        &["__cvta_generic_to_shared", "__cvta_generic_to_global", "__cvta_generic_to_local", "__cvta_generic_to_constant",
          "__cvta_shared_to_generic", "__cvta_global_to_generic", "__cvta_local_to_generic", "__cvta_constant_to_generic",
          "__nvvm_get_smem_pointer"],
        "such addresses serve PTX; use the pointer itself",
    ),
    (&["__isGlobal", "__isConstant", "__isGridConstant"], "constants lie in global memory; test `__isShared` and `__isLocal`"),
    (
        &["__barrier_sync", "__barrier_sync_count", "__pipeline_arrive_on"],
        "a block has one barrier; restructure the code around `__syncthreads`",
    ),
    (&["__prof_trigger"], "remove the call, or mark the range from the host"),
];

#[rustfmt::skip]
const GROUP_MEMBERS: &[(&[&str], &str)] = &[
    (&["this_cluster", "cluster_group"], CLUSTERS),
    (
        &["reduce_update_async", "reduce_store_async", "inclusive_scan_update", "exclusive_scan_update"],
        "reduce or scan, then let one thread store the result or add it atomically",
    ),
];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let lacks = |name: Token, advice: &str| {
        let proposal = Proposal::new(&RULE, name.bytes(), format!("HIP has no `{name}`: {advice}"));
        proposal.library(Library::Device).specificity(Specificity::Construct)
    };
    for (names, advice) in FUNCTIONS {
        let uses = names.iter().flat_map(|name| file.uses(name));
        proposals.extend(
            uses.filter(|name| name.is_code() && !file.is_defined_elsewhere(name.text()))
                .map(|name| lacks(name, advice)),
        );
    }
    for (names, advice) in GROUP_MEMBERS {
        proposals
            .extend(names.iter().flat_map(|name| groups::uses(file, name)).map(|name| lacks(name, advice)));
    }
}
