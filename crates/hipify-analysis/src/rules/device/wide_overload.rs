//! CUDA's overloads for types that HIP's functions leave out. They belong to the rule `supplied`.

use hipify_mapping::Library;

use super::supplied::RULE;
use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::Type;
use crate::support::Pieces;

type IsLacking = fn(&Type) -> bool;

/// The functions of the piece, the argument that chooses the overload, and what it points to in those that HIP lacks.
const OVERLOADS: &[(&[&str], usize, IsLacking)] = &[
    (&["atomicAdd", "atomicAdd_system"], 0, |ty| ty.vector_element() == Type::FLOAT),
    (
        &["atomicAnd", "atomicOr", "atomicXor", "atomicAnd_system", "atomicOr_system", "atomicXor_system"],
        0,
        |ty| *ty == Type::Int { bits: 64, signed: true },
    ),
    (&["sincos", "sincospi"], 1, |ty| *ty == Type::FLOAT),
];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for (names, position, is_lacking) in OVERLOADS {
        for (name, call) in names.iter().flat_map(|name| file.calls_of(name)) {
            let pointee = call.argument(*position).map(|pointer| pointer.ty().pointee());
            if let Some(ty) = pointee.filter(|ty| is_lacking(ty) && file.is_gpu_code()) {
                let message = format!("HIP lacks `{name}` for {ty}; the support header supplies it");
                proposals.push(
                    Proposal::new(&RULE, name.bytes(), message)
                        .library(Library::Device)
                        .supply(Pieces::named("wide_overloads")),
                );
            }
        }
    }
}
