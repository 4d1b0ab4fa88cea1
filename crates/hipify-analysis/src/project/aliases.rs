//! The project's own names for CUDA's types and for CUB.

use crate::syntax::{Kind, Source, vector_type};

/// `typedef float2 Complex;`, `namespace c = cub;` or `using cub::WarpScan;`. A using-directive has no name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Alias {
    pub name: Box<str>,
    /// A type, or the namespace that is or holds `name`.
    pub target: Box<str>,
}

pub(super) fn of(source: &Source) -> impl Iterator<Item = Alias> {
    let ends = |at: usize| source.punct(at) == b';';
    let typedefs = source.named("typedef").filter(move |at| ends(at + 3)).map(|at| (Some(at + 2), at + 1));
    let usings = source.named("using").filter_map(move |at| match source.word(at + 2) {
        "=" => ends(at + 4).then_some((Some(at + 1), at + 3)),
        "::" => ends(at + 4).then_some((Some(at + 3), at + 1)),
        _ => (source.is(at + 1, "namespace") && ends(at + 3)).then_some((None, at + 2)),
    });
    let namespaces = source.named("namespace").filter(move |at| source.punct(at + 2) == b'=' && ends(at + 4));
    let macros =
        source.macros().filter(|definition| definition.parameters.is_none() && definition.body.len() == 1);
    let macros = macros.map(|definition| (Some(definition.name), definition.body.start));
    (typedefs.chain(usings).chain(namespaces.map(|at| (Some(at + 1), at + 3))).chain(macros))
        .filter(|(_, target)| source.kind(*target) == Kind::Word && is_of_interest(source.word(*target)))
        .map(|(name, target)| Alias {
            name: name.map_or("", |name| source.word(name)).into(),
            target: source.word(target).into(),
        })
}

fn is_of_interest(target: &str) -> bool {
    matches!(
        target,
        "cub" | "hipcub" | "cudaDeviceProp" | "hipDeviceProp_t" | "CUdeviceptr" | "hipDeviceptr_t"
    ) || vector_type(target).is_some()
        || target.ends_with("Complex") && (target.starts_with("cu") || target.starts_with("hip"))
}
