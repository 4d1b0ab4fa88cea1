//! What headers declare at file scope, read from Clang's dump of their syntax tree.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Declarations {
    pub functions: BTreeSet<Function>,
    /// By tag and by every typedef.
    pub structs: BTreeMap<String, Vec<Member>>,
    /// By tag and by every typedef; each enumerator has its value.
    pub enums: BTreeMap<String, Vec<(String, i64)>>,
    /// `struct`, `union` or `enum`, by tag.
    pub tags: BTreeMap<String, String>,
    /// Those of `structs` that are unions.
    pub unions: BTreeSet<String>,
    /// Macros that stand for one name, such as `cuMemAlloc` for `cuMemAlloc_v2`.
    pub aliases: BTreeMap<String, String>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Function {
    pub name: String,
    pub result: String,
    pub parameters: Vec<Parameter>,
    pub type_parameters: Vec<String>,
    pub on_host: bool,
    pub on_device: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Parameter {
    pub name: String,
    pub declared: String,
    pub has_default: bool,
}

#[derive(Clone)]
pub struct Member {
    /// Empty for an anonymous struct or union.
    pub name: String,
    pub declared: String,
    /// The members of a type that has no name.
    pub members: Vec<Member>,
}

/// One line of the dump, such as `| |-FieldDecl 0x1 <col:5> col:9 width 'size_t':'unsigned long'`.
struct Node<'a> {
    depth: usize,
    kind: &'a str,
    line: &'a str,
    /// The lines below it that are indented further.
    below: &'a [&'a str],
}

fn depth_of(line: &str) -> usize {
    line.bytes().take_while(|byte| b"|`- ".contains(byte)).count()
}

impl<'a> Node<'a> {
    fn list(mut lines: &'a [&'a str]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let (line, rest) = lines.split_first()?;
            let depth = depth_of(line);
            // A line of this depth or less has its dash before this column.
            let is_below = |line: &&&str| !line.get(..depth).unwrap_or(line).contains('-');
            let below;
            (below, lines) = rest.split_at(rest.iter().take_while(is_below).count());
            Some(Self { depth, kind: line[depth..].split(' ').next()?, line, below })
        })
    }

    fn children(&self) -> impl Iterator<Item = Self> + use<'a> {
        Self::list(self.below)
    }

    fn words(&self) -> impl DoubleEndedIterator<Item = &'a str> + use<'a> {
        let head = self.line[self.depth..].split('\'').next().unwrap_or_default();
        head.split_whitespace()
            .filter(|word| !matches!(*word, "used" | "referenced" | "implicit" | "definition"))
    }

    /// Empty if it has none: the last word is then its place or its keyword.
    fn name(&self) -> &'a str {
        let is_name = |word: &&str| !word.contains([':', '>']) && !matches!(*word, "struct" | "union");
        self.words().next_back().filter(is_name).unwrap_or_default()
    }

    /// Its type as written, without the keyword before a tag.
    fn declared(&self) -> String {
        let written = self.line.split('\'').nth(1).unwrap_or_default();
        ["struct ", "enum ", "union ", "__restrict"]
            .iter()
            .fold(written.to_owned(), |text, it| text.replace(it, ""))
    }
}

impl Declarations {
    pub fn read(dump: &str, macros: &str) -> Self {
        let mut declarations = Self::default();
        declarations.add_all(&dump.lines().skip(1).collect::<Vec<_>>());
        for line in macros.lines() {
            if let [_, name, value] = line.split(' ').collect::<Vec<_>>()[..] {
                // cuda.h wraps some names in a macro that chooses the default stream.
                let value = value.trim_end_matches(')').rsplit('(').next().unwrap_or(value);
                declarations.aliases.insert(name.to_owned(), value.to_owned());
            }
        }
        declarations
    }

    /// The name that a macro stands for, or else the name itself.
    pub fn resolved<'a>(&'a self, name: &'a str) -> &'a str {
        self.aliases.get(name).map_or(name, String::as_str)
    }

    fn add_all(&mut self, lines: &[&str]) {
        // A typedef names the unnamed struct or enum before it.
        const UNNAMED: &str = "";
        for node in Node::list(lines) {
            let name = node.name().to_owned();
            match node.kind {
                "LinkageSpecDecl" => self.add_all(node.below),
                "FunctionDecl" if node.children().any(|child| child.kind == "TemplateArgument") => {}
                "FunctionDecl" => self.functions.extend([function(&node, Vec::new())]),
                "FunctionTemplateDecl" => self.functions.extend(template(&node)),
                "CXXRecordDecl" => {
                    let keyword = node.words().find(|word| matches!(*word, "struct" | "union"));
                    self.tags.extend(keyword.map(|keyword| (name.clone(), keyword.to_owned())));
                    if node.line.ends_with("definition") {
                        self.enums.remove(UNNAMED);
                        self.unions.remove(UNNAMED);
                        self.unions.extend((keyword == Some("union")).then(|| name.clone()));
                        self.structs.insert(name, members(&node));
                    }
                }
                "EnumDecl" => {
                    self.structs.remove(UNNAMED);
                    self.tags.insert(name.clone(), "enum".to_owned());
                    self.enums.insert(name, enumerators(&node));
                }
                "TypedefDecl" | "TypeAliasDecl" => {
                    let declared = node.declared();
                    let is_unnamed = declared == name && !self.tags.contains_key(&name);
                    let source = if is_unnamed { UNNAMED } else { &declared };
                    self.unions.extend(self.unions.contains(source).then(|| name.clone()));
                    self.structs.extend(self.structs.get(source).cloned().map(|it| (name.clone(), it)));
                    self.enums.extend(self.enums.get(source).cloned().map(|it| (name, it)));
                }
                _ => {}
            }
        }
    }
}

fn function(node: &Node, type_parameters: Vec<String>) -> Function {
    let parameters = node.children().filter(|child| child.kind == "ParmVarDecl").map(|child| Parameter {
        name: child.name().to_owned(),
        declared: child.declared(),
        has_default: child.line.ends_with("cinit"),
    });
    let has =
        |attribute| node.children().any(|child| child.kind == attribute && !child.line.ends_with("Implicit"));
    let on_device = has("CUDADeviceAttr");
    Function {
        name: node.name().to_owned(),
        result: node.declared().split('(').next().unwrap_or_default().trim().to_owned(),
        parameters: parameters.collect(),
        type_parameters,
        on_host: has("CUDAHostAttr") || !on_device,
        on_device,
    }
}

/// `None` for a template with other parameters than types.
fn template(node: &Node) -> Option<Function> {
    let parameters: Vec<_> = node.children().filter(|child| child.kind.ends_with("ParmDecl")).collect();
    let is_type =
        |parameter: &Node| parameter.kind == "TemplateTypeParmDecl" && !parameter.line.contains("...");
    let pattern = node.children().find(|child| child.kind == "FunctionDecl")?;
    let names = parameters.iter().map(|parameter| parameter.name().to_owned()).collect();
    parameters.iter().all(is_type).then(|| function(&pattern, names))
}

fn members(record: &Node) -> Vec<Member> {
    let (mut all, mut unnamed) = (Vec::new(), Vec::new());
    for child in record.children() {
        match child.kind {
            "CXXRecordDecl" if child.name().is_empty() => unnamed = members(&child),
            "FieldDecl" => {
                let members = std::mem::take(&mut unnamed);
                all.push(Member { name: child.name().to_owned(), declared: child.declared(), members });
            }
            _ => {}
        }
    }
    all
}

fn enumerators(node: &Node) -> Vec<(String, i64)> {
    let mut value = -1;
    let enumerator = |child: Node| {
        let written = child.below.iter().find_map(|line| line.split_once("value: Int ")?.1.parse().ok());
        value = written.unwrap_or(value + 1);
        (child.name().to_owned(), value)
    };
    node.children().filter(|child| child.kind == "EnumConstantDecl").map(enumerator).collect()
}

#[cfg(test)]
mod tests {
    use super::Declarations;

    #[test]
    fn a_typedef_names_the_enum_before_it() {
        let dump = "TranslationUnitDecl\n\
            |-EnumDecl 0x1 <line:1:9> line:1:9\n\
            | |-EnumConstantDecl 0x2 <col:5> col:5 referenced first 'side'\n\
            | | `-ConstantExpr 0x3 <col:13> 'int'\n\
            | |   `-value: Int -4\n\
            | `-EnumConstantDecl 0x4 <col:5> col:5 second 'side'\n\
            |-TypedefDecl 0x5 <col:1> col:3 side 'enum side'\n\
            `-FunctionDecl 0x6 <col:1> col:6 used turn_v2 'int (enum side)'\n  \
              `-ParmVarDecl 0x7 <col:9> col:14 to 'enum side' cinit\n";
        let read = Declarations::read(dump, "#define turn WRAP(turn_v2)\n");
        assert_eq!(read.enums["side"], [("first".to_owned(), -4), ("second".to_owned(), -3)]);
        let turn = read.functions.first().unwrap();
        assert_eq!((turn.name.as_str(), turn.result.as_str()), (read.resolved("turn"), "int"));
        assert!(turn.parameters[0].has_default && turn.parameters[0].declared == "side");
    }
}
