//! The warp size, as kernels read it and as the host asks for it. Each finding comes with the token that it claims.

use super::cuda_warp::RULE;
use super::intrinsics::pieces;
use crate::context::File;
use crate::syntax::Space;
use crate::{Edit, Finding, Mode};

const HOST: &str = "hipify_warp_size";
const ATTRIBUTE: &str = "hipify_device_attribute";

pub(super) fn findings<'f>(file: &'f File) -> impl Iterator<Item = (usize, Finding)> + 'f {
    (built_in(file).map(|at| (at, on_device(file, at))))
        .chain(properties(file).map(|at| (at, property(file, at))))
        .chain(attributes(file).map(|at| attribute(file, at)))
}

pub(super) fn all_uses<'f>(file: &'f File) -> impl Iterator<Item = usize> + 'f {
    built_in(file).chain(properties(file)).chain(attributes(file))
}

/// The uses of the variable `warpSize`.
pub(super) fn built_in<'f>(file: &'f File) -> impl Iterator<Item = usize> + 'f {
    file.uses("warpSize").filter(|at| {
        let in_host_function =
            file.function_around(*at).is_some_and(|function| function.space == Space::Host);
        let may_be_own = || file.first(b"warpSize").is_some_and(|first| file.is_declared_anywhere(first));
        file.is_compiled_text(*at)
            && file.qualifier(*at).is_none()
            && !is_written(file, *at)
            && file.is_gpu_code()
            && !(in_host_function && may_be_own())
    })
}

fn is_written(file: &File, at: usize) -> bool {
    file.is_any(at + 1, &["=", "+=", "-=", "*=", "/=", "<<=", ">>=", "++", "--", "(", "{"])
}

/// The reads of `properties.warpSize` that are not narrowed yet.
fn properties<'f>(file: &'f File) -> impl Iterator<Item = usize> + 'f {
    file.named("warpSize")
        .filter(|at| file.is_member(*at) && file.is_seen(*at) && !is_written(file, *at))
        .filter(|at| {
            let start = file.operand_start(*at);
            let is_own = file.object_type(*at).is_some_and(|name| {
                !file.names_type(name, "cudaDeviceProp")
                    && !file.is(name, "auto")
                    && file.first(b"warpSize").is_some_and(|first| file.is_declared_anywhere(first))
            });
            let is_address = file.punct(start - 1) == b'&'
                && matches!(file.punct(start.saturating_sub(2)), b'(' | b',' | b'=');
            !is_own
                && !is_address
                && !file.is(at - 2, "this")
                && !file.is(start.saturating_sub(2), HOST)
                && (file.sees_library(hipify_mapping::Library::Runtime) || file.is_gpu_code())
        })
}

fn attributes<'f>(file: &'f File) -> impl Iterator<Item = usize> + 'f {
    let names = ["cudaDevAttrWarpSize", "CU_DEVICE_ATTRIBUTE_WARP_SIZE", "hipDeviceAttributeWarpSize"];
    names.into_iter().flat_map(|name| file.uses(name)).filter(|at| {
        file.is_compiled_text(*at)
            && !file.is(at - 1, "case")
            && file.callee_around(*at).is_none_or(|callee| !file.is(callee, ATTRIBUTE))
    })
}

fn on_device(file: &File, at: usize) -> Finding {
    let finding =
        |advice| Finding::new(&RULE, file.range(at), format!("`warpSize` is 64 on many AMD GPUs; {advice}"));
    match file.settings.mode {
        Mode::Header if file.is(at - 1, "::") => finding("write 32, the width of the header's warps"),
        Mode::Header => finding("write 32, the width of the header's warps").replace("32").for_both_vendors(),
        Mode::Convert => finding("`hipify::warp_size` stays 32")
            .replace("hipify::warp_size")
            .pieces(pieces("hipify::warp_size")),
    }
}

fn property(file: &File, at: usize) -> Finding {
    let finding = told_64(file, at, HOST);
    if file.settings.mode == Mode::Header {
        return finding;
    }
    let wrap = [
        Edit::insert(file.start(file.operand_start(at)), format!("{HOST}(")),
        Edit::insert(file.end(at), ")"),
    ];
    finding.edits(wrap).pieces(pieces(HOST))
}

fn attribute(file: &File, at: usize) -> (usize, Finding) {
    let is_query = |callee: &usize| {
        file.is_any(*callee, &["cudaDeviceGetAttribute", "cuDeviceGetAttribute", "hipDeviceGetAttribute"])
    };
    match file.callee_around(at).filter(|callee| is_query(callee) && file.settings.mode == Mode::Convert) {
        Some(callee) => {
            let edit = Edit::replace(file.range(callee), ATTRIBUTE);
            (callee, told_64(file, at, ATTRIBUTE).edits([edit]).pieces(pieces(ATTRIBUTE)))
        }
        None => (0, told_64(file, at, ATTRIBUTE)),
    }
}

fn told_64(file: &File, at: usize, wrapper: &str) -> Finding {
    let advice = match file.settings.mode {
        Mode::Header => "write 32".to_owned(),
        Mode::Convert => format!("`{wrapper}` says 32"),
    };
    let message =
        format!("many AMD GPUs report a warp size of 64, while the kernels keep 32 lanes; {advice}");
    Finding::new(&RULE, file.range(at), message)
}
