//! An `asm` statement of GCC's form.

use crate::context::File;
use crate::syntax::{Kind, Tokens};

pub(crate) const KEYWORDS: &[&str] = &["asm", "__asm__", "__asm"];
const VOLATILE: &[&str] = &["volatile", "__volatile__", "__volatile"];

pub(super) struct Statement {
    /// From the keyword to the closing parenthesis.
    pub tokens: Tokens,
    pub is_volatile: bool,
    /// The string literals, joined and unescaped.
    pub template: String,
    /// Outputs, then inputs; none if macros or directives hide a part of the statement.
    pub operands: Option<Vec<Operand>>,
}

pub(super) struct Operand {
    /// The string literal.
    pub constraint: usize,
    pub letter: u8,
    pub is_output: bool,
    /// With its parentheses.
    pub expression: Tokens,
}

impl Statement {
    pub fn at(file: &File, keyword: usize) -> Option<Self> {
        let is_volatile = file.is_any(keyword + 1, VOLATILE);
        let open = keyword + 1 + usize::from(is_volatile);
        let close = file.partner(open).filter(|_| file.punct(open) == b'(')?;
        let is_colon = |at: &usize| file.is_any(*at, &[":", "::"]);
        let template_end = file.outermost(open + 1..close).find(is_colon).unwrap_or(close);
        let parts = || file.outermost(open + 1..template_end);
        let template =
            parts().filter(|at| file.kind(*at) == Kind::String).map(|at| unescaped(file, at)).collect();
        let is_plain = parts().all(|at| file.kind(at) == Kind::String)
            && file.directives_in(file.span(keyword..close)).is_empty();
        let operands = if is_plain { operands(file, template_end..close) } else { None };
        // GCC takes a statement without outputs as volatile.
        let has_outputs = operands.iter().flatten().any(|operand| operand.is_output);
        Some(Self {
            tokens: keyword..close + 1,
            is_volatile: is_volatile || !has_outputs,
            template,
            operands,
        })
    }
}

fn operands(file: &File, sections: Tokens) -> Option<Vec<Operand>> {
    const CLOBBERS: usize = 3;
    let (mut operands, mut section, mut at) = (Vec::new(), 0, sections.start);
    while at < sections.end && section < CLOBBERS {
        match file.text(at) {
            colons @ (b":" | b"::") => section += colons.len(),
            b"," => {}
            _ if file.kind(at) == Kind::String && file.punct(at + 1) == b'(' => {
                let letters = file.word(at).trim_matches(['"', '=', '+', '&']);
                let &[letter] = letters.as_bytes() else { return None };
                let end = file.partner(at + 1)? + 1;
                operands.push(Operand {
                    constraint: at,
                    letter,
                    is_output: section == 1,
                    expression: at + 1..end,
                });
                at = end - 1;
            }
            _ => return None,
        }
        at += 1;
    }
    Some(operands)
}

fn unescaped(file: &File, literal: usize) -> String {
    let content = String::from_utf8_lossy(&file.bytes[file.string_content(literal)]);
    if file.text(literal).starts_with(b"R") {
        return content.into_owned();
    }
    let mut text = String::with_capacity(content.len());
    let mut characters = content.chars().peekable();
    while let Some(character) = characters.next() {
        match if character == '\\' { characters.next() } else { None } {
            None => text.push(character),
            Some('n') => text.push('\n'),
            Some('t' | 'r') => text.push(' '),
            Some('\r') => drop(characters.next_if_eq(&'\n')),
            Some('\n') => {}
            Some(other) => text.push(other),
        }
    }
    text
}
