//! Integer arithmetic, logic, bit fields and the video instructions.

use super::super::registers::{Carry, Type, U32};
use super::super::translation::CARRY;
use super::Form;

pub(super) fn translate(form: &mut Form) -> Option<String> {
    if let ("vshl" | "vshr", [U32, U32, U32]) = (form.name, &form.types[..]) {
        return shift_and_add(form);
    }
    if form.name.starts_with('v') {
        return video(form);
    }
    if let ("dp4a", [a, b]) = (form.name, &form.types[..]) {
        let (a, b, arguments) = (a.with_bits(8), b.with_bits(8), form.arguments(1, &[U32; 3])?);
        return form.result(U32, &format!("hipify::ptx::dp4a<{a}, {b}>({arguments})"));
    }
    let t = form.only_type()?;
    let is_word = t.bits() >= 32;
    let is_bits = matches!(t, Type::Unsigned(32 | 64));
    match form.name {
        "and" | "or" | "xor" => form.call(&format!("bit_{}", form.name), t, &[t, t], t),
        "not" => form.call("bit_not", t, &[t], t),
        _ if !t.is_integer() => None,
        "add" | "sub" | "addc" | "subc" | "mul" | "mad" | "madc" => arithmetic(form, t),
        "div" => form.call("quotient", t, &[t, t], t),
        "rem" => form.call("rem", t, &[t, t], t),
        "min" => form.call("minimum", t, &[t, t], t),
        "max" => form.call("maximum", t, &[t, t], t),
        "abs" => form.call("absolute", t, &[t], t),
        "neg" => form.call("neg", t, &[t], t),
        "sad" => form.call("sad", t, &[t, t, t], t),
        "shl" | "shr" => form.call(form.name, t, &[t, U32], t),
        "shf" if t == U32 => {
            let (direction, mode) = (form.take_any(&["l", "r"])?, form.take_any(&["wrap", "clamp"])?);
            form.call(&format!("shf_{direction}_{mode}"), t, &[t, t, t], t)
        }
        "popc" | "clz" if is_bits => form.call(form.name, t, &[t], U32),
        "brev" if is_bits => form.call("brev", t, &[t], t),
        "bfind" if is_word => {
            let function = if form.take("shiftamt") { "bfind_shiftamt" } else { "bfind" };
            form.call(function, t, &[t], U32)
        }
        "bfe" if is_word => form.call("bfe", t, &[t, U32, U32], t),
        "bfi" if is_bits => form.call("bfi", t, &[t, t, U32, U32], t),
        "prmt" if t == U32 => form.call("prmt", t, &[t, t, t], t),
        "lop3" if t == U32 => form.call("lop3", t, &[t, t, t, t], t),
        _ => None,
    }
}

/// Sums and products, with or without the carry flag.
fn arithmetic(form: &mut Form, t: Type) -> Option<String> {
    let (reads_carry, sets_carry) = (form.name.ends_with('c'), form.take("cc"));
    let (operation, kind) =
        if form.name.starts_with("sub") { ("sub", Carry::Subtraction) } else { ("add", Carry::Addition) };
    let (sum_type, terms) = if form.name.starts_with('m') {
        let part = form.take_any(&["lo", "hi", "wide"]).filter(|part| *part != "wide" || t.bits() < 64)?;
        let product = if part == "wide" { t.with_bits(2 * t.bits()) } else { t };
        if form.name == "mul" {
            return form.call(&format!("mul_{part}"), t, &[t, t], product).filter(|_| !sets_carry);
        }
        let [a, b, c] = &form.sources(1, &[t, t, product])?[..] else { return None };
        (product, format!("hipify::ptx::mul_{part}<{t}>({a}, {b}), {c}"))
    } else {
        (t, form.arguments(1, &[t, t])?)
    };
    if reads_carry {
        // The hardware's flag after an addition is not the borrow that a subtraction reads.
        let (_, is_read) = form.registers.carry.as_mut().filter(|(set_by, _)| *set_by == kind)?;
        *is_read = true;
    }
    if sets_carry {
        form.registers.carry = Some((kind, false));
    }
    let value = match (reads_carry, sets_carry) {
        (false, false) => format!("hipify::ptx::{operation}<{sum_type}>({terms})"),
        (true, false) => format!("hipify::ptx::{operation}c<{sum_type}>({terms}, {CARRY})"),
        (false, true) => format!("hipify::ptx::{operation}_cc<{sum_type}>({terms}, false, {CARRY})"),
        (true, true) => format!("hipify::ptx::{operation}_cc<{sum_type}>({terms}, {CARRY}, {CARRY})"),
    };
    form.result(sum_type, &value)
}

/// `vshl` and `vshr` with `.clamp.add`.
fn shift_and_add(form: &mut Form) -> Option<String> {
    form.take_any(&["clamp"]).and(form.take_any(&["add"]))?;
    let [a, count, c] = &form.sources(1, &[U32; 3])?[..] else { return None };
    form.result(
        U32,
        &format!("hipify::ptx::add<{U32}>(hipify::ptx::{}<{U32}>({a}, {count}), {c})", &form.name[1..]),
    )
}

/// The forms without selectors, on words, half words (`vadd2`) and bytes (`vadd4`).
fn video(form: &mut Form) -> Option<String> {
    let operation = form.name.trim_end_matches(['2', '4']);
    let bits = match &form.name[operation.len()..] {
        "" => 32,
        "2" => 16,
        "4" => 8,
        _ => return None,
    };
    let is_known = matches!(operation, "vadd" | "vsub" | "vabsdiff" | "vmin" | "vmax");
    let [result, a, b] = form.types[..] else { return None };
    let parameters = format!("hipify::ptx::{operation}, {}, {}", a.with_bits(bits), b.with_bits(bits));
    let value = if form.take("add") {
        format!("hipify::ptx::video_sum<{parameters}>({})", form.arguments(1, &[U32; 3])?)
    } else if bits == 32 {
        format!("hipify::ptx::video_sum<{parameters}>({})", form.arguments(1, &[U32; 2])?)
    } else {
        let limit = if form.take("sat") { result.with_bits(bits) } else { Type::Signed(32) };
        format!("hipify::ptx::video_merge<{parameters}, {limit}>({})", form.arguments(1, &[U32; 3])?)
    };
    form.result(U32, &value).filter(|_| is_known)
}
