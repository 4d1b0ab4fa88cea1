use crate::port::File;
use crate::port::thread_index::{BUILT_IN_INDICES, component};
use crate::proposal::{OneSource, Proposal};
use crate::semantic::{Launch, Token, Type};
use crate::{Edit, Example, Rule, Severity, Style};

pub(super) static RULE: Rule = Rule {
    code: "uint3-conversion",
    severity: Severity::Info,
    summary: "A `uint3` where a `dim3` is wanted, or a thread index where a `uint3` is",
    explanation: "CUDA converts between `uint3`, `dim3` and the built-in indices by itself, and HIP does not. The fix \
        spells out the three components.",
    example: Example::new(
        "#include <cuda_runtime.h>\n__global__ void k() { uint3 t = threadIdx; }\n\
         void run(uint3 block) { k<<<1, block>>>(); }\n",
        "#include <hip/hip_runtime.h>\n\
         __global__ void k() { uint3 t = make_uint3(threadIdx.x, threadIdx.y, threadIdx.z); }\n\
         void run(uint3 block) { k<<<1, dim3(block.x, block.y, block.z)>>>(); }\n",
    ),
    look_alikes: &["void run(dim3 block, uint3 size) { k<<<size.x, block>>>(size); uint3 copy = size; }\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    if !file.mentions("uint3") {
        return;
    }
    let is_index = |name: Token| name.is_any(&BUILT_IN_INDICES) && name.is_api();
    let is_uint3 = |ty: &Type| ty.vector_length() == Some(3) && ty.vector_element() == Type::UNSIGNED;
    let variables = ["dim3", "uint3"]
        .into_iter()
        .flat_map(|name| file.uses(name))
        .filter(|name| name.starts_declaration());
    let initializers = variables
        .flat_map(Token::declared_in_statement)
        .filter_map(|it| Some((it.initializer()?, is_uint3(&it.ty()))));
    let dimensions =
        file.launches().filter_map(Launch::settings).flat_map(|settings| settings.into_iter().take(2));
    for (value, wants_uint3) in initializers.chain(dimensions.map(|value| (value, false))) {
        let Some(name) = value.span().only_token().filter(|name| name.is_identifier()) else { continue };
        let constructor = match wants_uint3 {
            true if is_index(name) || value.ty().is("dim3") => "make_uint3",
            false if !is_index(name) && is_uint3(&value.ty()) => "dim3",
            _ => continue,
        };
        let edit = |style| {
            let components = ["x", "y", "z"].map(|axis| component(style, name.text(), axis)).join(", ");
            Edit::replace(name.bytes(), format!("{constructor}({components})"))
        };
        proposals.push(
            Proposal::new(&RULE, name.bytes(), format!("HIP does not convert `{name}` by itself here"))
                .rewrite([edit(file.settings.style)])
                .in_one_source(OneSource::OtherEdits(vec![edit(Style::Keep)])),
        );
    }
}
