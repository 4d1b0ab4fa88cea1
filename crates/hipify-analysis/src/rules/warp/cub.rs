//! CUB's warp primitives and lane helpers, whose hipCUB forms span the wave.

use hipify_mapping::Library;

use super::cuda_warp::RULE;
use crate::port::File;
use crate::port::names::pieces_for;
use crate::proposal::{OneSource, Proposal, Specificity};
use crate::semantic::Token;
use crate::{Edit, Severity};

const HELPERS: &[(&str, &str)] = &[
    ("LaneId", "hipify::lane_id"),
    ("WarpId", "hipify::warp_id"),
    ("LaneMaskLt", "hipify::lanemask_lt"),
    ("LaneMaskLe", "hipify::lanemask_le"),
    ("LaneMaskGt", "hipify::lanemask_gt"),
    ("LaneMaskGe", "hipify::lanemask_ge"),
    ("WarpMask", "hipify::WarpMask"),
    ("WARP_BALLOT", "hipify::WARP_BALLOT"),
    ("WARP_ANY", "hipify::WARP_ANY"),
    ("WARP_ALL", "hipify::WARP_ALL"),
];

/// A class, how many template arguments come before the number of lanes, and the default of the last of them.
const CLASSES: &[(&str, usize, Option<&str>)] = &[
    ("WarpReduce", 1, None),
    ("WarpScan", 1, None),
    ("WarpExchange", 2, None),
    ("WarpMergeSort", 2, None),
    ("WarpLoad", 3, Some("WARP_LOAD_DIRECT")),
    ("WarpStore", 3, Some("WARP_STORE_DIRECT")),
];

const CONSTANTS: &[(&str, &str)] = &[
    ("CUB_PTX_WARP_THREADS", "32"),
    ("CUB_PTX_LOG_WARP_THREADS", "5"),
    ("CUB_WARP_THREADS", "32"),
    ("CUB_LOG_WARP_THREADS", "5"),
];

/// They lay data out by the wave, and take no width.
const STRIPED: &[&str] =
    &["LoadDirectWarpStriped", "StoreDirectWarpStriped", "BlockedToWarpStriped", "WarpStripedToBlocked"];

pub(super) fn proposals(file: &File) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    for (name, counterpart) in HELPERS {
        proposals
            .extend(uses(file, name).filter(|name| name.is_called()).map(|name| helper(name, counterpart)));
    }
    for (name, before, default) in CLASSES {
        proposals.extend(uses(file, name).filter_map(|name| default_width(name, *before, *default)));
    }
    for (name, value) in CONSTANTS {
        proposals.extend(file.uses(name).filter(|name| name.is_code()).map(|name| {
            let bytes = name
                .call()
                .filter(|_| !name.text().contains("PTX"))
                .map_or(name.bytes(), |call| call.expr.bytes());
            let message = format!("hipCUB counts the lanes of a wave; for a warp, `{name}` is {value}");
            Proposal::new(&RULE, bytes, message)
                .specificity(Specificity::Warp)
                .rename(*value)
                .for_both_vendors()
        }));
    }
    let striped =
        STRIPED.iter().flat_map(|name| file.occurrences(name)).filter(|_| file.sees_library(Library::Cub));
    proposals.extend(striped.map(|name| {
        let message =
            format!("hipCUB's `{name}` stripes over a wave of up to 64 lanes; check the order of the items");
        Proposal::new(&RULE, name.bytes(), message)
    }));
    proposals.into_iter().map(|proposal| proposal.library(Library::Cub)).collect()
}

fn uses<'f>(file: &'f File, name: &str) -> impl Iterator<Item = Token<'f>> + use<'f> {
    file.occurrences(name)
        .filter(|name| name.is_member_of(|scope| matches!(scope.rsplit("::").next(), Some("cub" | "hipcub"))))
}

fn helper(name: Token, counterpart: &'static str) -> Proposal {
    let message = |advice: &str| format!("hipCUB's `{name}` spans a whole wave; {advice}");
    let bytes = name.qualifier().unwrap_or(name).through(name).bytes();
    Proposal::new(&RULE, bytes, message(&format!("`{counterpart}` keeps to 32 lanes")))
        .specificity(Specificity::Warp)
        .rename(counterpart)
        .supply(pieces_for(counterpart))
        .in_one_source(OneSource::Report(Severity::Warning, message("work it out from `threadIdx` and 32")))
}

fn default_width(name: Token, before: usize, last_default: Option<&str>) -> Option<Proposal> {
    let (arguments, end) = name.template_arguments()?;
    let edit = |namespace: &str| match last_default {
        _ if arguments.len() == before => Some(Edit::insert(end, ", 32")),
        Some(default) if arguments.len() + 1 == before => {
            Some(Edit::insert(end, format!(", {namespace}::{default}, 32")))
        }
        _ => None,
    };
    let message = format!("hipCUB's `{name}` spans a whole wave unless it is given 32 lanes");
    Some(
        Proposal::new(&RULE, name.bytes(), message)
            .rewrite([edit("hipcub")?])
            .in_one_source(OneSource::OtherEdits(vec![edit("cub")?])),
    )
}
