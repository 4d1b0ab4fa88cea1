//! Loads, stores, atomics and fences, at generic and global addresses.

use super::super::reader::elements;
use super::super::registers::Type;
use super::Form;

pub(super) fn translate(form: &mut Form) -> Option<String> {
    form.take("global");
    // These only say how long a cache should keep the line.
    form.modifiers.retain(|modifier| {
        let hint = modifier.strip_prefix("L1::").or_else(|| modifier.strip_prefix("L2::"));
        hint.is_none_or(|hint| hint == "cache_hint")
    });
    let scope = form.take_any(&["cta", "gl", "gpu", "sys"]);
    let fence = match scope {
        Some("cta") => "__threadfence_block()",
        Some("sys") => "__threadfence_system()",
        _ => "__threadfence()",
    };
    let order = form.take_any(&["relaxed", "acquire", "release", "acq_rel", "sc"]);
    let access = match form.name {
        "membar" | "fence" => return scope.filter(|_| form.operands.is_empty()).map(|_| fence.to_owned()),
        "prefetch" => {
            form.take_any(&["L1", "L2"]);
            return Some(format!("(void){}", form.registers.address(form.operands.first()?, "char")?));
        }
        "atom" | "red" => atomic(form, scope == Some("sys"))?,
        _ => load_or_store(form, order.is_some())?,
    };
    Some(match order {
        None | Some("relaxed") => access,
        Some("acquire") => format!("{access}, {fence}"),
        Some("release") => format!("{fence}, {access}"),
        Some(_) => format!("{fence}, {access}, {fence}"),
    })
}

fn load_or_store(form: &mut Form, is_ordered: bool) -> Option<String> {
    let t = form.only_type().filter(|t| *t != Type::Predicate)?;
    form.take("weak");
    let is_read_only = form.take("nc") || form.name == "ldu";
    let is_volatile = form.take("volatile");
    let skips_the_cache = match form.take_any(&["ca", "cg", "cs", "lu", "cv", "wb", "wt"]) {
        Some(hint) => matches!(hint, "cg" | "cv" | "wt"),
        // A volatile statement in a loop may be waiting for another thread's store.
        None => form.registers.is_volatile && form.name == "ld",
    };
    let how =
        if is_ordered || is_volatile || skips_the_cache && !is_read_only { "uncached" } else { "cached" };
    let count = form.take_any(&["v2", "v4"]).map_or(1, |vector| if vector == "v2" { 2 } else { 4 });
    let (values, address) = match (form.name, form.operands) {
        ("st", [address, values]) | ("ld" | "ldu", [values, address]) => (elements(values), address),
        _ => return None,
    };
    let address = form.registers.address(address, t).filter(|_| values.len() == count)?;
    let registers = &*form.registers;
    if form.name == "st" {
        let values: Option<Vec<_>> = values.iter().map(|value| registers.read(value, t)).collect();
        return Some(format!("hipify::ptx::store<hipify::ptx::{how}>({address}, {})", values?.join(", ")));
    }
    let variables: Option<Vec<_>> =
        values.iter().map(|value| registers.read(value, t).and(registers.variable(value))).collect();
    Some(format!("hipify::ptx::load<hipify::ptx::{how}>({}, {address})", variables?.join(", ")))
}

fn atomic(form: &mut Form, is_system_wide: bool) -> Option<String> {
    let t = form.only_type().filter(|t| t.bits() >= 32)?;
    let operation =
        match form.take_any(&["add", "min", "max", "and", "or", "xor", "exch", "cas", "inc", "dec"])? {
            "cas" => "CAS".to_owned(),
            word => word[..1].to_uppercase() + &word[1..],
        };
    // The overloads name 64-bit integers as `long long`.
    let operand = match t {
        Type::Signed(64) if operation.starts_with('M') => "long long".to_owned(),
        Type::Signed(64) | Type::Unsigned(64) => "unsigned long long".to_owned(),
        other => other.to_string(),
    };
    let first = usize::from(form.name == "atom");
    let address = form.registers.address(form.operands.get(first)?, &operand)?;
    let values = form.sources(first + 1, &[t; 2][..1 + usize::from(operation == "CAS")])?;
    let values: String = values.iter().map(|value| format!(", static_cast<{operand}>({value})")).collect();
    let call = format!("atomic{operation}{}({address}{values})", if is_system_wide { "_system" } else { "" });
    if form.name == "atom" { form.result(t, &call) } else { Some(call) }
}
