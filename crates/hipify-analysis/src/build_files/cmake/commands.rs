//! A CMake file as a flat list of commands, read from tree-sitter-cmake's tree.

use std::ops::Range;

use tree_sitter::{Node, Parser};

use crate::build_files::text::Word;

pub(super) struct Command<'a> {
    /// In small letters.
    pub name: String,
    pub name_word: Word<'a>,
    pub range: Range<usize>,
    /// With their quotes.
    pub arguments: Vec<Word<'a>>,
    /// The index of the command that opens its block, such as an `else`.
    pub block: Option<usize>,
    pub is_conditional: bool,
    pub is_in_function: bool,
}

/// Commands inside a parse error count too, so an unclosed `if` hides nothing.
pub(super) fn read(text: &str) -> Vec<Command<'_>> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_cmake::LANGUAGE.into()).expect("the grammar fits the library");
    let Some(tree) = parser.parse(text, None) else { return Vec::new() };
    let mut commands = Vec::new();
    visit(tree.root_node(), |node| {
        let is_command = node.kind().ends_with("_command");
        commands.extend(is_command.then(|| Command::new(text, node)).flatten());
        !is_command
    });
    nest(&mut commands);
    commands
}

/// Calls `enter` on each node in order; it says whether to go on to the node's children.
fn visit<'t>(root: Node<'t>, mut enter: impl FnMut(Node<'t>) -> bool) {
    let mut cursor = root.walk();
    loop {
        if enter(cursor.node()) && cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return;
            }
        }
    }
}

fn nest(commands: &mut [Command]) {
    let mut open: Vec<usize> = Vec::new();
    for index in 0..commands.len() {
        let name = commands[index].name.as_str();
        let continues = matches!(name, "else" | "elseif");
        let opens = continues || matches!(name, "if" | "foreach" | "while" | "function" | "macro" | "block");
        if continues
            || matches!(name, "endif" | "endforeach" | "endwhile" | "endfunction" | "endmacro" | "endblock")
        {
            open.pop();
        }
        if let Some(&block) = open.last() {
            let opener = &commands[block];
            let is_in_function = opener.is_in_function || opener.is(&["function", "macro"]);
            let is_conditional =
                is_in_function || opener.is_conditional || opener.is(&["if", "elseif", "else"]);
            let command = &mut commands[index];
            (command.block, command.is_conditional, command.is_in_function) =
                (Some(block), is_conditional, is_in_function);
        }
        open.extend(opens.then_some(index));
    }
}

impl<'a> Command<'a> {
    fn new(text: &'a str, node: Node) -> Option<Self> {
        let name_word = Word::new(text, node.child(0)?.byte_range());
        let mut arguments: Vec<Word> = Vec::new();
        visit(node, |node| {
            if node.kind() != "argument" {
                return true;
            }
            // The grammar cuts `-DNAME="a b"` in two.
            let start = arguments.pop_if(|last| last.end() == node.start_byte()).map(|last| last.start);
            arguments.push(Word::new(text, start.unwrap_or(node.start_byte())..node.end_byte()));
            false
        });
        text[node.byte_range()].ends_with(')').then(|| Self {
            name: name_word.text.to_ascii_lowercase(),
            name_word,
            range: node.byte_range(),
            arguments,
            block: None,
            is_conditional: false,
            is_in_function: false,
        })
    }

    pub fn is(&self, names: &[&str]) -> bool {
        names.contains(&self.name.as_str())
    }

    /// The arguments without their quotes.
    pub fn values(&self) -> impl Iterator<Item = Word<'a>> + Clone {
        self.arguments.iter().map(|argument| argument.unquoted())
    }

    /// The [`items`] of all its arguments.
    pub fn items(&self) -> impl Iterator<Item = Word<'a>> {
        self.arguments.iter().flat_map(|argument| items(*argument))
    }

    /// Empty if there is no such argument.
    pub fn value(&self, index: usize) -> &'a str {
        self.arguments.get(index).map_or("", |argument| argument.unquoted().text)
    }

    pub fn position(&self, keyword: &str) -> Option<usize> {
        self.values().position(|value| value.text == keyword)
    }

    pub fn finds(&self, packages: &[&str]) -> bool {
        self.name == "find_package" && packages.contains(&self.value(0))
    }

    /// The variable that it sets or adds to.
    pub fn assigned(&self) -> Option<&'a str> {
        match (self.name.as_str(), self.value(0)) {
            ("set" | "option" | "foreach" | "find_library" | "find_path" | "find_program", name) => {
                Some(name)
            }
            ("get_filename_component", name) => Some(name),
            ("list" | "string", "APPEND" | "PREPEND" | "INSERT" | "CONCAT") => Some(self.value(1)),
            ("file", "GLOB" | "GLOB_RECURSE") | ("aux_source_directory", _) => Some(self.value(1)),
            _ => None,
        }
    }

    /// Each property that it sets, with its name first and then its values.
    pub fn properties(&self) -> Vec<&[Word<'a>]> {
        match (self.position("PROPERTIES"), self.position("PROPERTY")) {
            (Some(keyword), _) => self.arguments[keyword + 1..].chunks(2).collect(),
            (_, Some(keyword)) if self.name == "set_property" && keyword + 1 < self.arguments.len() => {
                vec![&self.arguments[keyword + 1..]]
            }
            _ => Vec::new(),
        }
    }

    pub fn property(&self, name: &str) -> Option<&[Word<'a>]> {
        self.properties().into_iter().find(|property| property[0].unquoted().text == name)
    }

    /// The macros that it defines without `-D`.
    pub fn defined_macros(&self) -> impl Iterator<Item = Word<'a>> {
        let values = match self.property("COMPILE_DEFINITIONS") {
            Some(property) => &property[1..],
            None if self.name.ends_with("compile_definitions") => &self.arguments,
            None => &[],
        };
        values.iter().flat_map(|value| items(*value)).filter_map(|item| item.names().next())
    }

    /// The targets or sources whose properties it sets.
    pub fn property_owners(&self) -> impl Iterator<Item = Word<'a>> {
        let arguments = self.arguments.iter().copied().skip(usize::from(self.name == "set_property"));
        arguments.take_while(|owner| !matches!(owner.text, "PROPERTIES" | "PROPERTY" | "APPEND"))
    }
}

/// The names of the variables that `word` expands.
pub(super) fn references(word: Word<'_>) -> impl Iterator<Item = Word<'_>> {
    word.names().filter(move |name| {
        let offset = name.start - word.start;
        word.text[..offset].ends_with("${") && word.text[offset + name.text.len()..].starts_with('}')
    })
}

/// The items of an argument that is a list or a command line, looking inside `$<condition:...>`.
pub(super) fn items(argument: Word<'_>) -> Vec<Word<'_>> {
    let mut rest = argument.unquoted();
    let mut items = Vec::new();
    while !rest.text.is_empty() {
        let is_condition = rest.text.starts_with("$<$<");
        let length = if is_condition {
            item_length(rest.from("$<".len()).text, true) + "$<".len()
        } else {
            item_length(rest.text, false)
        };
        let item = rest.part(0..length);
        let item = item.from(if item.text.starts_with("SHELL:") { "SHELL:".len() } else { 0 });
        items.extend((!is_condition && !item.text.is_empty()).then_some(item));
        rest = rest.from((length + 1).min(rest.text.len()));
    }
    items
}

fn item_length(text: &str, is_condition: bool) -> usize {
    let (mut depth, mut quote) = (0, None);
    let mut bytes = text.bytes().enumerate().peekable();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' | b'\'' if quote.is_none_or(|open| open == byte) => quote = quote.xor(Some(byte)),
            _ if quote.is_some() => {}
            b'\\' if bytes.peek().is_some_and(|(_, next)| next.is_ascii_whitespace()) => return at,
            b'$' if bytes.next_if(|(_, next)| *next == b'<').is_some() => depth += 1,
            b'>' if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            b':' if is_condition => return at,
            b'>' | b';' | b' ' | b'\t' | b'\r' | b'\n' => return at,
            _ => {}
        }
    }
    text.len()
}
