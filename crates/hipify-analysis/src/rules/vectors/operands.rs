//! Reads the project's binary operators.

use crate::context::File;
use crate::syntax::{Function, Kind, Tokens};

const ARITHMETIC: &[&str] = &["+", "-", "*", "/", "+=", "-=", "*=", "/="];

pub(super) struct Operand<'f> {
    /// The type, without `const` and `&`.
    pub spelled: Tokens,
    pub name: &'f str,
    /// The element type and the length, if it is a vector.
    pub vector: Option<(&'f str, usize)>,
}

/// The arithmetic operators that are defined with two parameters.
pub(super) fn operators<'f>(file: &'f File) -> impl Iterator<Item = (&'f Function, [Operand<'f>; 2])> {
    let may_have_any = file.mentions("operator") && file.sees_library(hipify_mapping::Library::Runtime);
    let functions = if may_have_any { file.functions() } else { &[] };
    let is_arithmetic = |function: &&Function| {
        file.is(function.name, "operator") && file.is_any(function.name + 1, ARITHMETIC)
    };
    functions.iter().filter(is_arithmetic).filter_map(|function| {
        let [left, right] = <[Tokens; 2]>::try_from(file.parameters(function.parameters.clone())).ok()?;
        Some((function, [operand(file, left)?, operand(file, right)?]))
    })
}

fn operand<'f>(file: &'f File, parameter: Tokens) -> Option<Operand<'f>> {
    let is_type = |at: &usize| !file.is_any(*at, &["const", "&"]);
    let has_name = parameter.clone().filter(is_type).count() > 1;
    let name = parameter.end - usize::from(has_name);
    let spelled = (parameter.start..name).find(is_type)?..(parameter.start..name).rfind(is_type)? + 1;
    let vector = super::vector_of(file, spelled.start).filter(|_| spelled.len() == 1);
    Some(Operand { spelled, name: file.word(name), vector })
}

/// Whether the body is `a.x op b.x` for each component in order, and only builds a result around that. A
/// scalar stands for each of its components.
pub(super) fn is_element_wise(file: &File, function: &Function, [left, right]: &[Operand; 2]) -> bool {
    let operator = file.word(function.name + 1);
    let plain = &operator[..1];
    let length = left.vector.or(right.vector).map_or(0, |(_, length)| length);
    let mut components = ["x", "y", "z", "w"][..length].iter().peekable();
    let mut at = function.body.start;
    while at < function.body.end {
        let component = components.peek().map_or("", |component| **component);
        let assigns = |target: &str| file.follows(at, &[target, ".", component, "="]);
        let start =
            if operator == plain && assigns(file.word(at)) || assigns(left.name) { at + 4 } else { at };
        let spelled = if start == at { operator } else { plain };
        let matches = |first: &Operand, second: &Operand| {
            let tokens = [read(first, component), vec![spelled], read(second, component)].concat();
            file.follows(start, &tokens).then_some(start + tokens.len())
        };
        let commutes = matches!(spelled, "+" | "*");
        if let Some(end) = matches(left, right).or_else(|| matches(right, left).filter(|_| commutes)) {
            components.next();
            at = end;
        } else if matches!(file.punct(at), b'{' | b'}' | b'(' | b')' | b',' | b';' | b'=')
            || file.kind(at) == Kind::Word
                && (file.punct(at + 1) != b'(' || file.is(at, "return") || is_maker(file.word(at)))
        {
            at += 1;
        } else {
            return false;
        }
    }
    components.next().is_none()
}

fn read<'f>(operand: &Operand<'f>, component: &'f str) -> Vec<&'f str> {
    if operand.vector.is_some() { vec![operand.name, ".", component] } else { vec![operand.name] }
}

fn is_maker(name: &str) -> bool {
    let made = name.trim_start_matches("make_");
    crate::syntax::vector_type(made).is_some() || made != name && made.ends_with("Complex")
}
