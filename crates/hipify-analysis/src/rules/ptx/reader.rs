//! Splits PTX into instructions and their operands. It accepts any text.

#[derive(Debug, PartialEq)]
pub(super) enum Item<'t> {
    Open,
    Close,
    Instruction(Instruction<'t>),
}

/// An instruction, or a directive such as `.reg`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Instruction<'t> {
    /// The `p` or `!p` of `@p`.
    pub guard: Option<&'t str>,
    /// With its modifiers, as in `add.cc.u32`.
    pub opcode: &'t str,
    pub operands: Vec<&'t str>,
}

impl<'t> Instruction<'t> {
    pub fn name(&self) -> &'t str {
        self.opcode.split('.').find(|part| !part.is_empty()).unwrap_or_default()
    }
}

pub(super) fn without_comments(template: &str) -> String {
    let (mut text, mut rest) = (String::with_capacity(template.len()), template);
    while let Some((before, after)) = rest.split_once('/') {
        text += before;
        let (kept, next) = match after.as_bytes().first() {
            Some(b'/') => (" ", after.split_once('\n').map_or("", |(_, next)| next)),
            Some(b'*') => (" ", after[1..].split_once("*/").map_or("", |(_, next)| next)),
            _ => ("/", after),
        };
        text += kept;
        rest = next;
    }
    text + rest
}

/// `text` has no comments.
pub(super) fn items(text: &str) -> Vec<Item<'_>> {
    let (mut items, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let (statement, next) =
            rest.split_at(if "{};".contains(first) { 1 } else { rest.find(';').unwrap_or(rest.len()) });
        items.extend(match first {
            '{' => Some(Item::Open),
            '}' => Some(Item::Close),
            ';' => None,
            _ => Some(Item::Instruction(instruction(statement))),
        });
        rest = next.trim_start();
    }
    items
}

fn instruction(statement: &str) -> Instruction<'_> {
    let (guard, statement) =
        match statement.strip_prefix('@').and_then(|rest| rest.split_once(char::is_whitespace)) {
            Some((guard, rest)) => (Some(guard), rest.trim_start()),
            None => (None, statement),
        };
    let end = statement.find(|c: char| c.is_whitespace() || "{[%".contains(c)).unwrap_or(statement.len());
    Instruction { guard, opcode: &statement[..end], operands: list(&statement[end..]) }
}

/// Splits at the commas outside brackets.
pub(super) fn list(text: &str) -> Vec<&str> {
    let mut depth = 0_i32;
    let is_separator = |character| {
        depth += i32::from("{[(".contains(character)) - i32::from("}])".contains(character));
        character == ',' && depth == 0
    };
    text.split(is_separator).map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// The elements of `{a, b}`, or the operand alone.
pub(super) fn elements(operand: &str) -> Vec<&str> {
    operand.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).map_or_else(|| vec![operand], list)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_vectors_from_blocks() {
        let text = without_comments("{ /* a; */ @!p ld.v2.u32 {%0, %1}, [%2+4]; // b;\n }");
        let load =
            Instruction { guard: Some("!p"), opcode: "ld.v2.u32", operands: vec!["{%0, %1}", "[%2+4]"] };
        assert_eq!(items(&text), [Item::Open, Item::Instruction(load), Item::Close]);
    }
}
