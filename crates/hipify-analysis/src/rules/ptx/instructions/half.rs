//! Arithmetic and conversions on `f16` and `bf16`, alone or in pairs, rounded to nearest.

use super::super::registers::{Type, U32};
use super::Form;

pub(super) const TYPES: &[&str] = &["f16", "f16x2", "bf16", "bf16x2"];

const F32: Type = Type::Float(32);

pub(super) fn translate(form: &mut Form) -> Option<String> {
    let half = form.take_any(TYPES)?;
    let (format, count) = half.strip_suffix("x2").map_or((half, 1), |format| (format, 2));
    // Only a conversion to half precision has a rounding direction.
    let is_rounded = form.take("rn");
    let (member, sources, returns): (_, &[Type], _) = match (form.name, &form.types[..]) {
        ("cvt", [F32]) if is_rounded => ("from", &[F32; 2][..count], U32),
        ("cvt", [F32]) if count == 1 => ("to_float", &[U32], F32),
        ("add" | "sub" | "mul", []) => (form.name, &[U32; 2], U32),
        ("min", []) => ("minimum", &[U32; 2], U32),
        ("max", []) => ("maximum", &[U32; 2], U32),
        ("fma", []) => ("fused", &[U32; 3], U32),
        ("ex2" | "tanh", []) => (form.name, &[U32], U32),
        _ => return None,
    };
    form.registers.is_approximate |= form.take("approx");
    let arguments = form.arguments(1, sources)?;
    form.result(
        returns,
        &format!("hipify::ptx::halves<hipify::ptx::{format}, {count}>::{member}({arguments})"),
    )
}
