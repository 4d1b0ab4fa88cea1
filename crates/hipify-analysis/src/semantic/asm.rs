//! `asm` statements of GCC's form.

use super::{Model, Span, Token};

const KEYWORDS: &[&str] = &["asm", "__asm__", "__asm"];
const VOLATILE: &[&str] = &["volatile", "__volatile__", "__volatile"];

pub(crate) struct AsmStatement<'m> {
    /// From the keyword to the closing parenthesis.
    pub span: Span<'m>,
    pub is_volatile: bool,
    /// The string literals, joined and unescaped.
    pub template: String,
    /// Outputs, then inputs; none if macros or directives hide a part of the statement.
    pub operands: Option<Vec<AsmOperand<'m>>>,
}

pub(crate) struct AsmOperand<'m> {
    /// The string literal.
    pub constraint: Token<'m>,
    pub letter: u8,
    pub is_output: bool,
    /// With its parentheses.
    pub parenthesized: Span<'m>,
    pub value: Span<'m>,
}

impl Model<'_> {
    /// Those that an AMD build may read.
    pub fn asm_statements(&self) -> impl Iterator<Item = AsmStatement<'_>> {
        KEYWORDS.iter().flat_map(|keyword| self.occurrences(keyword)).filter_map(statement)
    }
}

fn statement(keyword: Token) -> Option<AsmStatement> {
    let origin = keyword.origin;
    let is_volatile = keyword.next().is_any(VOLATILE);
    let open = keyword.index + 1 + usize::from(is_volatile);
    let close = origin.syntax.partner(open).filter(|_| origin.syntax.punct(open) == b'(')?;
    let span = origin.span(keyword.index..close + 1);
    let colon = origin.span(open + 1..close).outermost_tokens().find(|token| token.is_any(&[":", "::"]));
    let template_end = colon.map_or(close, |colon| colon.index);
    let parts = || origin.span(open + 1..template_end).outermost_tokens();
    let is_plain = parts().all(Token::is_string) && !span.has_directive();
    let operands = if is_plain { operands(origin.span(template_end..close)) } else { None };
    // GCC takes a statement without outputs as volatile.
    let has_outputs = operands.iter().flatten().any(|operand| operand.is_output);
    let template = parts().filter(|part| part.is_string()).map(unescaped).collect();
    Some(AsmStatement { span, is_volatile: is_volatile || !has_outputs, template, operands })
}

fn operands(sections: Span) -> Option<Vec<AsmOperand>> {
    const OUTPUTS: usize = 1;
    const CLOBBERS: usize = 3;
    let (origin, mut operands, mut section) = (sections.origin, Vec::new(), 0);
    for token in sections.outermost_tokens() {
        match token.text() {
            _ if section >= CLOBBERS => break,
            colons @ (":" | "::") => section += colons.len(),
            "," => {}
            "(" if token.previous().is_string() => {}
            _ if token.is_string() && token.next().is("(") => {
                let &[letter] = token.text().trim_matches(['"', '=', '+', '&']).as_bytes() else {
                    return None;
                };
                let (open, close) = (token.index + 1, origin.syntax.partner(token.index + 1)?);
                operands.push(AsmOperand {
                    constraint: token,
                    letter,
                    is_output: section == OUTPUTS,
                    parenthesized: origin.span(open..close + 1),
                    value: origin.span(open + 1..close),
                });
            }
            _ => return None,
        }
    }
    Some(operands)
}

fn unescaped(literal: Token) -> String {
    let content = String::from_utf8_lossy(&literal.origin.syntax.bytes[literal.string_content()]);
    if literal.spelling().starts_with(b"R") {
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
