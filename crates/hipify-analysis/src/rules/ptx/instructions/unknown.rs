//! Tells PTX from other assembly, and says what to do about the instructions that stay.

use super::super::reader::{Instruction, Item};
use super::super::registers::Type;

/// Opcodes that no processor shares with PTX once they have a modifier, each with advice.
#[rustfmt::skip]
const FAMILIES: &[(&[&str], &str)] = &[
    (
        &["mma", "wmma", "wgmma", "ldmatrix", "stmatrix", "movmatrix", "tcgen05"],
        "port the matrix code to rocWMMA or to the MFMA built-ins",
    ),
    (&["cp", "tensormap", "mbarrier"], "copy with loads and stores, then call `__syncthreads`"),
    (&["bar", "barrier"], "a block has one barrier, `__syncthreads`"),
    (&["mapa", "getctarank", "clusterlaunchcontrol", "multimem"], "exchange the data through global memory"),
    (&["tex", "tld4", "suld", "sust"], "use the texture and surface functions"),
    (&["shfl", "vote", "redux", "match", "elect", "activemask"], "use the warp functions"),
    (
        &["membar", "cvta", "setmaxnreg", "griddepcontrol", "createpolicy", "discard", "prefetch", "isspacep"],
        "rewrite it in C++, or drop it if it is only a hint",
    ),
];

/// The first instruction that is no declaration.
pub(in super::super) fn first<'i, 't>(items: &'i [Item<'t>]) -> Option<&'i Instruction<'t>> {
    instructions(items).find(|instruction| instruction.name() != "reg").or_else(|| instructions(items).next())
}

fn instructions<'i, 't>(items: &'i [Item<'t>]) -> impl Iterator<Item = &'i Instruction<'t>> {
    items
        .iter()
        .filter_map(|item| if let Item::Instruction(instruction) = item { Some(instruction) } else { None })
}

pub(in super::super) fn is_ptx(items: &[Item], on_device: bool, may_be_on_device: bool) -> bool {
    const AMD: &[&str] = &["s_", "v_", "ds_", "global_", "buffer_", "flat_", "scratch_"];
    match instructions(items).next() {
        Some(first) if AMD.iter().any(|prefix| first.opcode.starts_with(prefix)) => false,
        _ if on_device => !items.is_empty(),
        Some(first) if matches!(first.opcode, "trap" | "exit" | "brkpt") => may_be_on_device,
        _ => instructions(items).any(has_ptx_modifiers),
    }
}

/// Arm's vector instructions have a type too, but they all start with `v` and have at most two.
fn has_ptx_modifiers(instruction: &Instruction) -> bool {
    let name = instruction.name();
    let is_type = |modifier: &&str| Type::named(modifier).is_some() || super::half::TYPES.contains(modifier);
    let types = instruction.opcode.split('.').skip(1).filter(is_type).count();
    instruction.opcode.starts_with(".reg") && instruction.opcode != ".register"
        || types >= if name.starts_with('v') && name != "vote" { 3 } else { 1 }
        || instruction.opcode.contains('.') && FAMILIES.iter().any(|(names, _)| names.contains(&name))
        || name == "fence" && instruction.opcode.matches('.').count() > 1
}

pub(in super::super) fn advice(opcode: &str, items: &[Item]) -> &'static str {
    let name = opcode.split('.').next().unwrap_or_default();
    let operands = instructions(items)
        .filter(|instruction| instruction.opcode == opcode)
        .flat_map(|each| &each.operands);
    let special = operands.into_iter().find_map(|operand| match operand.trim_start_matches('%') {
        "smid" | "nsmid" => Some("for `%smid`, `__smid()` names a compute unit, but its values have gaps"),
        "globaltimer" => {
            Some("for `%globaltimer`, scale `wall_clock64()` by `hipDeviceAttributeWallClockRate`")
        }
        name if name.starts_with("cluster") || name.starts_with("ncluster") => {
            Some("AMD GPUs have no clusters of blocks")
        }
        _ => None,
    });
    let family = FAMILIES.iter().find(|(names, _)| names.contains(&name)).map(|(_, advice)| *advice);
    special.or(family).unwrap_or(match name {
        _ if opcode.contains(".cc") || matches!(name, "addc" | "subc" | "madc") => {
            "the carry flag does not outlive a statement, so join the chain into one"
        }
        _ if opcode.contains(".shared") => "access shared memory through a pointer",
        _ if opcode.contains("f16") => "use the half and bfloat16 functions",
        "exit" => "return from the kernel",
        _ => "rewrite it in C++",
    })
}
