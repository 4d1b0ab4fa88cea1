//! Arithmetic on `f32` and `f64`.

use super::super::registers::Type;
use super::Form;

pub(super) fn translate(form: &mut Form) -> Option<String> {
    let t = form.only_type()?;
    let is_approximate = form.take_any(&["approx", "full"]).is_some();
    form.registers.is_approximate |= is_approximate;
    let (function, count) = match form.name {
        "add" | "sub" | "mul" => (rounded(form, t, form.name), 2),
        "fma" | "mad" => (rounded(form, t, "fused"), 3),
        "div" => (rounded(form, t, "divide"), 2),
        "rcp" => (rounded(form, t, "rcp"), 1),
        "sqrt" => (rounded(form, t, "root"), 1),
        "abs" | "neg" => (format!("hipify::ptx::f{}<{t}>", form.name), 1),
        "min" | "max" => (format!("hipify::ptx::f{}imum<{t}>", form.name), 2),
        "ex2" | "lg2" | "sin" | "cos" | "tanh" | "rsqrt" if is_approximate => {
            (format!("hipify::ptx::{}<{t}>", form.name), 1)
        }
        _ => return None,
    };
    let finish = Finish::take(form);
    let sources: Vec<_> =
        form.sources(1, &[t; 3][..count])?.into_iter().map(|source| finish.input(t, source)).collect();
    form.result(t, &finish.output(t, format!("{function}({})", sources.join(", "))))
}

/// An operation in the instruction's rounding direction, with its treatment of subnormal numbers.
pub(super) fn rounded(form: &mut Form, t: Type, member: &str) -> String {
    let mode = form.take_any(&["rn", "rz", "rm", "rp"]).map_or("rn", direction);
    let class = if form.take("ftz") { "flushed" } else { "real" };
    format!("hipify::ptx::{class}<{t}, hipify::{mode}>::{member}")
}

/// The support header's name for `rm`, `rpi` and their kin.
pub(super) fn direction(modifier: &str) -> &str {
    match modifier.trim_end_matches('i') {
        "rm" => "rd",
        "rp" => "ru",
        same => same,
    }
}

/// The modifiers `.ftz` and `.sat`.
pub(super) struct Finish {
    flushes: bool,
    pub saturates: bool,
}

impl Finish {
    pub fn take(form: &mut Form) -> Self {
        Self { flushes: form.take("ftz"), saturates: form.take("sat") }
    }

    pub fn input(&self, t: Type, value: String) -> String {
        if self.flushes && t.is_float() { format!("hipify::ptx::ftz<{t}>({value})") } else { value }
    }

    pub fn output(&self, t: Type, value: String) -> String {
        let value = self.input(t, value);
        if self.saturates { format!("hipify::unit_interval<{t}>({value})") } else { value }
    }
}
