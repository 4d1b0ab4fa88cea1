//! The instructions that have a counterpart, by family. Each function returns one C++ expression, or
//! nothing for a form that it does not know in full.

mod float;
mod half;
mod integer;
mod memory;
mod movement;
mod unknown;
mod warp;

pub(super) use unknown::{advice, first, is_ptx};

use super::reader::Instruction;
use super::registers::{Registers, Type};

pub(super) fn translate(instruction: &Instruction, registers: &mut Registers) -> Option<String> {
    let modifiers = instruction.opcode.split('.').filter(|part| !part.is_empty()).skip(1);
    let (types, modifiers): (Vec<_>, Vec<_>) =
        modifiers.partition(|modifier| Type::named(modifier).is_some());
    let types = types.into_iter().filter_map(Type::named).collect();
    let mut form =
        Form { name: instruction.name(), modifiers, types, operands: &instruction.operands, registers };
    let is_half = form.modifiers.iter().any(|modifier| half::TYPES.contains(modifier));
    let code = match form.name {
        _ if is_half => half::translate(&mut form),
        "mov" | "cvt" | "cvta" | "selp" | "setp" => movement::translate(&mut form),
        "ld" | "ldu" | "st" | "atom" | "red" | "prefetch" | "membar" | "fence" => {
            memory::translate(&mut form)
        }
        "shfl" | "vote" | "activemask" | "redux" | "match" | "bar" | "barrier" => warp::translate(&mut form),
        "trap" => form.operands.is_empty().then(|| "__trap()".to_owned()),
        "brkpt" => form.operands.is_empty().then(|| "__brkpt()".to_owned()),
        "nanosleep" => form.arguments(0, &[super::registers::U32]).map(|time| format!("__nanosleep({time})")),
        "pragma" => Some("(void)0".to_owned()),
        _ if form.types.iter().any(|each| each.is_float()) => float::translate(&mut form),
        _ => integer::translate(&mut form),
    };
    // A modifier that nothing has taken may change the meaning.
    code.filter(|_| form.modifiers.is_empty())
}

/// One instruction, whose modifiers are taken as they are understood.
struct Form<'a> {
    name: &'a str,
    modifiers: Vec<&'a str>,
    types: Vec<Type>,
    operands: &'a [&'a str],
    registers: &'a mut Registers,
}

impl<'a> Form<'a> {
    fn take_any(&mut self, wanted: &[&str]) -> Option<&'a str> {
        let at = self.modifiers.iter().position(|modifier| wanted.contains(modifier))?;
        Some(self.modifiers.remove(at))
    }

    fn take(&mut self, wanted: &str) -> bool {
        self.take_any(&[wanted]).is_some()
    }

    fn only_type(&self) -> Option<Type> {
        self.types.first().copied().filter(|_| self.types.len() == 1)
    }

    /// The operands from `first` on, which must be as many as `types`.
    fn sources(&self, first: usize, types: &[Type]) -> Option<Vec<String>> {
        let operands = self.operands.get(first..).filter(|operands| operands.len() == types.len())?;
        operands.iter().zip(types).map(|(operand, wanted)| self.registers.read(operand, *wanted)).collect()
    }

    fn arguments(&self, first: usize, types: &[Type]) -> Option<String> {
        Some(self.sources(first, types)?.join(", "))
    }

    /// Puts `value` into the first operand.
    fn result(&self, given: Type, value: &str) -> Option<String> {
        self.registers.write(self.operands.first()?, given, value)
    }

    /// `d = hipify::ptx::function<of>(sources...)`.
    fn call(&self, function: &str, of: Type, sources: &[Type], returns: Type) -> Option<String> {
        self.result(returns, &format!("hipify::ptx::{function}<{of}>({})", self.arguments(1, sources)?))
    }
}
