//! CUB's warp primitives and lane helpers, whose hipCUB forms span the wave. Each finding comes with the
//! token that it claims.

use hipify_mapping::Library;

use super::cuda_warp::RULE;
use super::intrinsics::pieces;
use crate::context::File;

use crate::{Edit, Finding, Mode};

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

pub(super) fn findings(file: &File) -> Vec<(usize, Finding)> {
    let mut findings = Vec::new();
    for (name, counterpart) in HELPERS {
        let calls = uses(file, name).filter(|(_, at)| file.call_parenthesis(*at).is_some());
        findings.extend(calls.map(|(start, at)| (start, helper(file, start, at, counterpart))));
    }
    for (name, before, default) in CLASSES {
        findings.extend(
            uses(file, name).filter_map(|(_, at)| Some((0, default_width(file, at, *before, *default)?))),
        );
    }
    for (name, value) in CONSTANTS {
        findings.extend(file.uses(name).filter(|at| file.is_compiled_text(*at)).map(|at| {
            let end = if name.contains("PTX") { at + 1 } else { file.after(at + 1) };
            let message = format!("hipCUB counts the lanes of a wave; for a warp, `{name}` is {value}");
            (at, Finding::new(&RULE, file.span(at..end), message).replace(*value).for_both_vendors())
        }));
    }
    let striped = STRIPED.iter().flat_map(|name| file.named(name));
    findings.extend(striped.filter(|at| file.is_seen(*at) && includes_cub(file)).map(|at| {
        let message = format!(
            "hipCUB's `{}` stripes over a wave of up to 64 lanes; check the order of the items",
            file.word(at)
        );
        (0, Finding::new(&RULE, file.range(at), message))
    }));
    findings.iter_mut().for_each(|(_, finding)| finding.library = Some(Library::Cub));
    findings
}

fn includes_cub(file: &File) -> bool {
    file.sees_include(|path| path.starts_with("cub/") || path.starts_with("hipcub/"))
}

/// The uses of a member of CUB's namespace: where the qualified name starts, and the member.
fn uses<'f>(file: &'f File, name: &str) -> impl Iterator<Item = (usize, usize)> + use<'f> {
    const NAMESPACES: &[&str] = &["cub", "hipcub"];
    let is_imported = |member: &str| {
        let mut imports = file.visible().flat_map(|facts| [facts.alias(""), facts.alias(member)]).flatten();
        imports.any(|alias| NAMESPACES.contains(&&*alias.target))
            || NAMESPACES
                .iter()
                .flat_map(|name| file.named(name))
                .take(256)
                .any(|at| file.is(at - 1, "namespace"))
    };
    let first = file.first(name.as_bytes()).unwrap_or(0);
    file.occurrences(first).filter(|at| file.is_seen(*at)).filter_map(move |at| {
        match file.qualifier(at - usize::from(file.is(at - 1, "template"))) {
            Some(scope) => NAMESPACES.contains(&file.behind_alias(scope)).then_some((scope, at)),
            None => {
                (is_imported(file.word(at)) && includes_cub(file) && !file.is_own(at)).then_some((at, at))
            }
        }
    })
}

fn helper(file: &File, start: usize, name: usize, counterpart: &str) -> Finding {
    let finding = |advice: String| {
        let message = format!("hipCUB's `{}` spans a whole wave; {advice}", file.word(name));
        Finding::new(&RULE, file.span(start..name + 1), message)
    };
    match file.settings.mode {
        Mode::Header => finding("work it out from `threadIdx` and 32".into()),
        Mode::Convert => finding(format!("`{counterpart}` keeps to 32 lanes"))
            .replace(counterpart)
            .pieces(pieces(counterpart)),
    }
}

fn default_width(file: &File, name: usize, before: usize, last_default: Option<&str>) -> Option<Finding> {
    let close = file.template_end(name + 1).filter(|_| file.punct(name + 1) == b'<')?;
    let given = file.parameters(name + 2..close + 1).len();
    let namespace = if file.settings.mode == Mode::Header { "cub" } else { "hipcub" };
    let added = match last_default {
        _ if given == before => ", 32".to_owned(),
        Some(default) if given + 1 == before => format!(", {namespace}::{default}, 32"),
        _ => return None,
    };
    // A `>>` may close an argument's list as well as this one.
    let inner = file.outermost(name + 2..close).filter(|at| file.punct(*at) == b'<');
    let closed_first = inner.filter(|open| file.template_end(*open) == Some(close)).count();
    let message = format!("hipCUB's `{}` spans a whole wave unless it is given 32 lanes", file.word(name));
    Some(
        Finding::new(&RULE, file.range(name), message)
            .edits([Edit::insert(file.start(close) + closed_first, added)])
            .for_both_vendors(),
    )
}
