//! The warp size, as kernels read it and as the host asks for it.

use hipify_mapping::Library;

use super::cuda_warp::RULE;
use crate::port::File;
use crate::port::names::pieces_for;
use crate::proposal::{OneSource, Proposal, Specificity};
use crate::semantic::{Expr, Space, Token};
use crate::{Edit, Severity};

const HOST: &str = "hipify_warp_size";
const ATTRIBUTE: &str = "hipify_device_attribute";

pub(super) fn proposals<'f>(file: &'f File) -> impl Iterator<Item = Proposal> + 'f {
    (built_in(file).map(on_device))
        .chain(properties(file).map(property))
        .chain(attributes(file).map(attribute))
}

pub(super) fn all_uses<'f>(file: &'f File) -> impl Iterator<Item = Token<'f>> {
    built_in(file).chain(properties(file).map(|(member, ..)| member)).chain(attributes(file))
}

/// The uses of the variable `warpSize`.
fn built_in<'f>(file: &'f File) -> impl Iterator<Item = Token<'f>> {
    file.uses("warpSize").filter(|name| {
        // Host code cannot read the built-in one, so it means a variable from a file that we do not see.
        let may_be_own = name.space() == Space::Host && file.is_declared_anywhere("warpSize");
        name.is_code()
            && file.is_gpu_code()
            && !may_be_own
            && !name.is_called()
            && !name.expression().is_some_and(Expr::is_assigned)
    })
}

/// The reads of `properties.warpSize` that are not narrowed yet, and whether the object is certainly CUDA's.
fn properties<'f>(file: &'f File) -> impl Iterator<Item = (Token<'f>, Expr<'f>, bool)> {
    let accesses = file.member_accesses("warpSize").filter(|_| file.sees_library(Library::Runtime));
    accesses.filter_map(|(member, read, object)| {
        let is_narrowed = member.enclosing_callee().is_some_and(|callee| callee.is(HOST));
        let may_be_cudas = object.is("cudaDeviceProp") || !object.is_known();
        let is_certain = object.is_known() || !file.declares_member("warpSize");
        (may_be_cudas && !is_narrowed && !member.is_called() && !read.may_be_written())
            .then_some((member, read, is_certain))
    })
}

fn attributes<'f>(file: &'f File) -> impl Iterator<Item = Token<'f>> {
    let names = ["cudaDevAttrWarpSize", "CU_DEVICE_ATTRIBUTE_WARP_SIZE", "hipDeviceAttributeWarpSize"];
    let uses = names.into_iter().flat_map(|name| file.uses(name));
    uses.filter(|name| {
        name.is_code()
            && name.case_label().is_none()
            && !name.enclosing_callee().is_some_and(|it| it.is(ATTRIBUTE))
    })
}

fn on_device(name: Token) -> Proposal {
    const COUNTERPART: &str = "hipify::warp_size";
    let shared = match name.is_globally_qualified() {
        true => OneSource::Report(Severity::Warning, "`warpSize` is 64 on many AMD GPUs; write 32".into()),
        false => OneSource::OtherEdits(vec![Edit::replace(name.bytes(), "32")]),
    };
    Proposal::new(
        &RULE,
        name.bytes(),
        "`warpSize` is 64 on many AMD GPUs, while this file's warps keep 32 lanes",
    )
    .specificity(Specificity::Warp)
    .rename(COUNTERPART)
    .supply(pieces_for(COUNTERPART))
    .in_one_source(shared)
}

fn property((member, read, is_certain): (Token, Expr, bool)) -> Proposal {
    if !is_certain {
        return told_64(member, &format!("if this is a device's property, wrap it in `{HOST}`"));
    }
    narrowed(member, HOST, Edit::wrap(read.bytes(), format!("{HOST}("), ")"))
}

fn attribute(name: Token) -> Proposal {
    const QUERIES: &[&str] = &["cudaDeviceGetAttribute", "cuDeviceGetAttribute", "hipDeviceGetAttribute"];
    match name.enclosing_callee().filter(|callee| callee.is_any(QUERIES)) {
        Some(query) => narrowed(name, ATTRIBUTE, [Edit::replace(query.bytes(), ATTRIBUTE)])
            .subject(query.bytes(), Specificity::Warp),
        None => told_64(name, &format!("`{ATTRIBUTE}` says 32")),
    }
}

fn narrowed(name: Token, wrapper: &str, edits: impl IntoIterator<Item = Edit>) -> Proposal {
    let shared = OneSource::Report(Severity::Warning, told_64(name, "write 32").finding.message);
    told_64(name, &format!("`{wrapper}` says 32"))
        .rewrite(edits)
        .supply(pieces_for(wrapper))
        .in_one_source(shared)
}

fn told_64(name: Token, advice: &str) -> Proposal {
    Proposal::new(
        &RULE,
        name.bytes(),
        format!("many AMD GPUs report a warp size of 64, while the kernels keep 32 lanes; {advice}"),
    )
}
