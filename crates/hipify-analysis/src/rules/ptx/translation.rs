//! Writes the C++ for a whole statement, around its operands, which stay where they are.

use super::instructions;
use super::reader::{Instruction, Item};
use super::registers::{Registers, Type};
use crate::Edit;
use crate::port::File;
use crate::semantic::{AsmOperand, Span};
use crate::support::Pieces;

pub(super) const CARRY: &str = "carry_of_ptx";

pub(super) struct Translation {
    /// C++ statements, and the braces of blocks.
    lines: Vec<String>,
    pub uses_warp: bool,
    pub is_approximate: bool,
}

impl Translation {
    /// An error is the opcode that has no translation.
    pub fn of<'t>(items: &[Item<'t>], mut registers: Registers) -> Result<Self, &'t str> {
        let (mut lines, mut depth, mut last) = (Vec::new(), 0_usize, "{");
        for item in items {
            match item {
                Item::Open => {
                    depth += 1;
                    lines.push("{".to_owned());
                }
                Item::Close => {
                    depth = depth.checked_sub(1).ok_or("}")?;
                    lines.push("}".to_owned());
                }
                Item::Instruction(instruction) => {
                    let carry = registers.carry;
                    lines.push(line(instruction, &mut registers).ok_or(instruction.opcode)?);
                    last = if registers.carry == carry { last } else { instruction.opcode };
                }
            }
        }
        // A carry that is left unread, like a block that is left open, is meant for a later statement.
        if depth != 0 || registers.carry.is_some_and(|(_, is_read)| !is_read) {
            return Err(last);
        }
        // So are registers that are only declared.
        if items.iter().all(|item| matches!(item, Item::Instruction(each) if each.name() == "reg")) {
            return Err(".reg");
        }
        if lines.first().is_some_and(|first| first == "{")
            && lines.iter().filter(|line| *line == "{").count() == 1
        {
            lines.retain(|line| line != "{" && line != "}");
        }
        if registers.carry.is_some() {
            lines.insert(0, format!("bool {CARRY} = false"));
        }
        Ok(Self { lines, uses_warp: registers.uses_warp, is_approximate: registers.is_approximate })
    }

    pub fn pieces(&self) -> Pieces {
        let is_in_name = |character: char| character.is_ascii_alphanumeric() || "_:".contains(character);
        let names = self.lines.iter().flat_map(|line| line.split(|character| !is_in_name(character)));
        // The integer types need a header too.
        let base = if self.lines.iter().any(|line| line.contains("_t")) {
            Pieces::named("base")
        } else {
            Pieces::NONE
        };
        names.filter_map(|name| Pieces::providing(name.as_bytes())).fold(base, |all, piece| all | piece)
    }

    /// Replaces all but the operands' expressions, so that other fixes inside them still apply.
    pub fn edits(&self, file: &File, statement: Span, operands: &[AsmOperand]) -> Vec<Edit> {
        let between =
            self.as_expression(operands.len()).unwrap_or_else(|| self.as_block(file, statement, operands));
        let kept = operands.iter().map(|operand| {
            let value = operand.value;
            let is_loose = value.outermost_tokens().any(|token| token.is_any(&[",", "?", "="]));
            if is_loose || value.is_empty() || value.first().is_in_directive() {
                operand.parenthesized
            } else {
                value
            }
            .bytes()
        });
        let whole = statement.bytes();
        let bounds: Vec<_> = [whole.start]
            .into_iter()
            .chain(kept.flat_map(|kept| [kept.start, kept.end]))
            .chain([whole.end])
            .collect();
        bounds.chunks(2).zip(between).map(|(gap, text)| Edit::replace(gap[0]..gap[1], text)).collect()
    }

    /// The texts between the operands, if one expression names each of them once, in their order.
    fn as_expression(&self, operands: usize) -> Option<Vec<String>> {
        let [line] = &self.lines[..] else { return None };
        let parts: Vec<_> = line.split('$').collect();
        let named = parts.iter().skip(1).step_by(2).map(|index| index.parse().ok());
        let is_expression = !line.starts_with("if ") && !line.contains("ptx_");
        (is_expression && named.eq((0..operands).map(Some)))
            .then(|| parts.iter().step_by(2).map(|part| (*part).to_owned()).collect())
    }

    /// The texts between the operands, in a block that evaluates each of them once.
    fn as_block(&self, file: &File, statement: Span, operands: &[AsmOperand]) -> Vec<String> {
        let start = file.line_start(statement.bytes().start);
        let indent = file.text()[start..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).take(256);
        let indent: String = indent.map(|byte| char::from(*byte)).collect();
        let (outer, inner) = match statement.first().is_in_directive() {
            true => (" ".to_owned(), " ".to_owned()),
            false => (format!("{}{indent}", file.line_end()), format!("{}{indent}  ", file.line_end())),
        };
        let mut between = vec!["do {".to_owned()];
        let append = |between: &mut Vec<String>, text: &str| {
            between.last_mut().into_iter().for_each(|last| *last += text)
        };
        for (index, operand) in operands.iter().enumerate() {
            let reference = if operand.is_output { "&" } else { "" };
            append(&mut between, &format!("{inner}auto{reference} ptx_{index} = "));
            between.push(";".to_owned());
        }
        for line in &self.lines {
            let named = line
                .split('$')
                .enumerate()
                .flat_map(|(at, part)| [if at % 2 == 1 { "ptx_" } else { "" }, part]);
            let end = if line == "{" || line == "}" { "" } else { ";" };
            append(&mut between, &format!("{inner}{}{end}", named.collect::<String>()));
        }
        append(&mut between, &format!("{outer}}} while (0)"));
        between
    }
}

fn line(instruction: &Instruction, registers: &mut Registers) -> Option<String> {
    if instruction.name() == "reg" {
        return declaration(instruction, registers);
    }
    let code = instructions::translate(instruction, registers)?;
    match instruction.guard {
        Some(guard) => Some(format!("if ({}) {code}", registers.read(guard, Type::Predicate)?)),
        None => Some(code),
    }
}

/// `.reg .u32 a, b<2>`, with or without the first space.
fn declaration(instruction: &Instruction, registers: &mut Registers) -> Option<String> {
    const MOST_REGISTERS: usize = 64;
    let text = format!("{} {}", instruction.opcode.strip_prefix(".reg")?, instruction.operands.join(","));
    let (kind, names) = text.trim_start().strip_prefix('.')?.split_once(char::is_whitespace)?;
    let holds = Type::named(match kind {
        "f16" | "bf16" => "b16",
        "f16x2" | "bf16x2" => "b32",
        other => other,
    })?;
    let mut variables = Vec::new();
    for name in names.split(',').map(str::trim) {
        let Some((stem, count)) = name.strip_suffix('>').and_then(|name| name.split_once('<')) else {
            variables.push(registers.declare(name, holds)?);
            continue;
        };
        for index in 0..count.parse().ok().filter(|count| (1..=MOST_REGISTERS).contains(count))? {
            variables.push(registers.declare(&format!("{stem}{index}"), holds)?);
        }
    }
    Some(format!("{holds} {}", variables.join(", ")))
}
