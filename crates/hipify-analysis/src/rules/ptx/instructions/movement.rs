//! Moves, special registers, conversions and comparisons.

use super::super::reader::elements;
use super::super::registers::Type;
use super::Form;
use super::float::{Finish, direction, rounded};

pub(super) fn translate(form: &mut Form) -> Option<String> {
    if form.name == "cvt" {
        return convert(form);
    }
    let t = form.only_type()?;
    match form.name {
        "mov" => mov(form, t),
        // A global address is also a generic one.
        "cvta" if t.bits() == 64 => {
            form.take_any(&["global"])?;
            form.take("to");
            form.result(t, &form.arguments(1, &[t])?)
        }
        "selp" => form.call("selp", t, &[t, t, Type::Predicate], t),
        "setp" => {
            let test = match form.take_any(&["eq", "ne", "lt", "le", "gt", "ge", "lo", "ls", "hi", "hs"])? {
                "lo" => "lt",
                "ls" => "le",
                "hi" => "gt",
                "hs" => "ge",
                same => same,
            };
            form.call(test, t, &[t, t], Type::Predicate)
        }
        _ => None,
    }
}

fn mov(form: &mut Form, t: Type) -> Option<String> {
    let &[to, from] = form.operands else { return None };
    let half = Type::Unsigned(t.bits() / 2);
    let registers = &*form.registers;
    match (&elements(to)[..], &elements(from)[..]) {
        ([to], [from]) => {
            let value = registers
                .read(from, t)
                .or_else(|| special_register(form, from).filter(|_| t.is_integer()))?;
            form.registers.write(to, t, &value)
        }
        _ if !matches!(t, Type::Unsigned(32 | 64)) => None,
        ([to], [low, high]) => {
            let (low, high) = (registers.read(low, half)?, registers.read(high, half)?);
            registers.write(to, t, &format!("hipify::ptx::pack<{half}>({low}, {high})"))
        }
        ([low, high], [from]) => {
            let (low, high, both) =
                (registers.variable(low)?, registers.variable(high)?, registers.read(from, t)?);
            Some(format!("hipify::ptx::unpack<{half}>({low}, {high}, {both})"))
        }
        _ => None,
    }
}

fn special_register(form: &mut Form, operand: &str) -> Option<String> {
    let name = operand.trim_start_matches('%');
    if let Some((vector, axis @ ("x" | "y" | "z"))) = name.split_once('.') {
        let built_in = match vector {
            "tid" => "threadIdx",
            "ntid" => "blockDim",
            "ctaid" => "blockIdx",
            "nctaid" => "gridDim",
            _ => return None,
        };
        return Some(format!("{built_in}.{axis}"));
    }
    let of_the_warp = match name {
        "clock" | "clock64" => return Some(format!("{name}()")),
        "WARP_SZ" => "warp_size".to_owned(),
        "laneid" => "lane_id()".to_owned(),
        "warpid" => "warp_id()".to_owned(),
        "lanemask_eq" | "lanemask_lt" | "lanemask_le" | "lanemask_gt" | "lanemask_ge" => format!("{name}()"),
        _ => return None,
    };
    form.registers.uses_warp = true;
    Some(format!("hipify::{of_the_warp}"))
}

fn convert(form: &mut Form) -> Option<String> {
    let [to, from] = form.types[..] else { return None };
    if to == Type::Predicate || from == Type::Predicate {
        return None;
    }
    let narrowing = ((to, from) == (Type::Float(32), Type::Float(64))).then(|| rounded(form, to, "from"));
    let finish = Finish::take(form);
    let source = format!("static_cast<{from}>({})", form.arguments(1, &[from])?);
    let source = if from.bits() == 32 { finish.input(from, source) } else { source };
    let to_whole = form.take_any(&["rni", "rzi", "rmi", "rpi"]).map(direction);
    let value = match (to.is_float(), from.is_float(), to_whole) {
        (false, false, None) if finish.saturates => format!("hipify::ptx::saturate<{to}>({source})"),
        (false, false, None) => format!("static_cast<{to}>({source})"),
        (false, true, Some(mode)) => format!("hipify::to_integer<{to}, hipify::{mode}>({source})"),
        (true, true, Some(mode)) if to == from => format!("hipify::to_whole<hipify::{mode}>({source})"),
        (true, _, None) => format!("{}({source})", narrowing.unwrap_or_else(|| rounded(form, to, "from"))),
        _ => return None,
    };
    form.result(
        to,
        &if finish.saturates && to.is_float() {
            format!("hipify::unit_interval<{to}>({value})")
        } else {
            value
        },
    )
}
