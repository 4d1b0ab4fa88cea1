//! Shuffles, votes, reductions and barriers.

use super::super::registers::{Type, U32};
use super::Form;

pub(super) fn translate(form: &mut Form) -> Option<String> {
    let is_masked = form.take("sync");
    if matches!(form.name, "bar" | "barrier") && !form.take("warp") {
        form.take("cta");
        form.take("aligned");
        return (is_masked && form.operands == ["0"]).then(|| "__syncthreads()".to_owned());
    }
    form.registers.uses_warp = true;
    // The last operand, or every active lane in the forms before CUDA 9.
    let mask = match form.operands.split_last() {
        Some((mask, others)) if is_masked => {
            form.operands = others;
            form.registers.read(mask, U32)?
        }
        _ => "hipify::activemask()".to_owned(),
    };
    match form.name {
        "bar" => form.operands.is_empty().then(|| format!("hipify::syncwarp({mask})")),
        "activemask" => form.result(U32, &mask),
        "shfl" => shuffle(form, &mask),
        "vote" => {
            let mode = form.take_any(&["ballot", "any", "all", "uni"])?;
            let value = format!("hipify::{mode}_sync({mask}, {})", form.arguments(1, &[Type::Predicate])?);
            form.result(form.only_type()?, &value)
        }
        "redux" | "match" => {
            let t = form.only_type().filter(|t| t.is_integer())?;
            let function = match form.name {
                "redux" => format!("reduce_{}", form.take_any(&["add", "min", "max", "and", "or", "xor"])?),
                _ => format!("match_{}", form.take_any(&["any"])?),
            };
            form.result(
                U32,
                &format!("hipify::{function}_sync({mask}, static_cast<{t}>({}))", form.arguments(1, &[t])?),
            )
        }
        _ => None,
    }
}

fn shuffle(form: &mut Form, mask: &str) -> Option<String> {
    let mode = form.take_any(&["up", "down", "bfly", "idx"])?;
    let results = *form.operands.first()?;
    let (value, in_range) = match results.split_once('|') {
        Some((value, predicate)) => {
            (value.trim(), format!(", &{}", form.registers.read(predicate.trim(), Type::Predicate)?))
        }
        None => (results, String::new()),
    };
    let call = format!(
        "hipify::ptx::shfl<hipify::ptx::{mode}>({}, {mask}{in_range})",
        form.arguments(1, &[U32; 3])?
    );
    form.registers.write(value, U32, &call)
}
