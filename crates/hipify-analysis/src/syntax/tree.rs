//! A fragment's syntax tree, in tokens of the file.

use std::sync::{Arc, LazyLock};

use super::Tokens;
use super::shape::Shape;

/// Defines an enum of the grammar's names that the model reads, and a function from each name to its variant.
macro_rules! grammar_names {
    ($name:ident { $($variant:ident = $($spelling:literal)|+,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($variant,)* Other }

        impl $name {
            fn named(spelling: Option<&str>) -> Self {
                match spelling { $(Some($($spelling)|+) => Self::$variant,)* _ => Self::Other }
            }
        }
    };
}

grammar_names!(NodeKind {
    Identifier = "identifier" | "field_identifier",
    TypeIdentifier = "type_identifier",
    Qualified = "qualified_identifier",
    Template = "template_function" | "template_method",
    TemplateType = "template_type",
    TemplateArguments = "template_argument_list",
    Literal = "number_literal" | "string_literal" | "concatenated_string",
    Member = "field_expression",
    Subscript = "subscript_expression",
    SubscriptArguments = "subscript_argument_list",
    Call = "call_expression",
    Arguments = "argument_list",
    LaunchSettings = "kernel_call_syntax",
    Unary = "unary_expression" | "pointer_expression",
    Update = "update_expression",
    Binary = "binary_expression",
    Comma = "comma_expression",
    Assignment = "assignment_expression",
    Conditional = "conditional_expression",
    Cast = "cast_expression",
    Parenthesized = "parenthesized_expression",
    Braces = "initializer_list",
    Designated = "initializer_pair",
    CompoundLiteral = "compound_literal_expression",
    SizeOf = "sizeof_expression",
    New = "new_expression",
    PackExpansion = "parameter_pack_expansion",
    BuiltInType = "primitive_type" | "sized_type_specifier",
    Auto = "placeholder_type_specifier",
    Decltype = "decltype",
    ClassSpecifier = "struct_specifier" | "class_specifier" | "union_specifier" | "enum_specifier",
    TypeDescriptor = "type_descriptor",
    Declaration = "declaration" | "field_declaration" | "parameter_declaration" | "optional_parameter_declaration",
    Typedef = "type_definition",
    InitDeclarator = "init_declarator",
    PointerDeclarator = "pointer_declarator" | "abstract_pointer_declarator" | "pointer_type_declarator",
    ArrayDeclarator = "array_declarator" | "abstract_array_declarator",
    FunctionDeclarator = "function_declarator" | "abstract_function_declarator",
    TransparentDeclarator = "reference_declarator" | "abstract_reference_declarator" | "parenthesized_declarator"
        | "abstract_parenthesized_declarator",
    TrailingReturnType = "trailing_return_type",
    ExpressionStatement = "expression_statement",
    Return = "return_statement",
    Case = "case_statement",
    ConditionClause = "condition_clause",
    For = "for_statement",
    RangeFor = "for_range_loop",
});

grammar_names!(Field {
    Type = "type",
    Declarator = "declarator",
    Value = "value" | "default_value",
    Name = "name",
    Body = "body",
    Size = "size",
    Right = "right",
    Initializer = "initializer",
    Condition = "condition",
    Update = "update",
});

/// One named node. Nodes are stored with each before its descendants.
#[derive(Clone, Copy)]
pub(super) struct NodeData {
    kind: NodeKind,
    field: Field,
    /// Words of the shape.
    first_word: u16,
    end_word: u16,
    parent: Option<u16>,
    past_descendants: u16,
}

pub(crate) struct Tree {
    nodes: Arc<[NodeData]>,
    /// The file's token for each word of the shape.
    tokens: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'t> {
    tree: &'t Tree,
    index: u16,
}

/// Keeps the nodes of `tree` that lie between the shape's prefix and suffix.
pub(super) fn lower(tree: &tree_sitter::Tree, shape: &Shape) -> Arc<[NodeData]> {
    static NAMES: LazyLock<(Vec<NodeKind>, Vec<Field>)> = LazyLock::new(|| {
        let language = tree_sitter::Language::from(tree_sitter_cuda::LANGUAGE);
        let kinds =
            (0..language.node_kind_count()).map(|id| NodeKind::named(language.node_kind_for_id(id as u16)));
        let fields =
            (0..=language.field_count()).map(|id| Field::named(language.field_name_for_id(id as u16)));
        (kinds.collect(), fields.collect())
    });
    let (kinds, fields) = &*NAMES;
    let word_ends: Vec<_> =
        memchr::memchr_iter(b' ', &shape.text).filter(|at| *at >= shape.prefix_length).collect();
    let word_at = |byte: usize| word_ends.partition_point(|end| *end <= byte);
    let (mut nodes, mut cursor) = (Vec::<NodeData>::new(), tree.walk());
    // For each level above the cursor, the nearest node that was kept.
    let mut parents = vec![None];
    loop {
        let node = cursor.node();
        let mut parent = parents.last().copied().flatten();
        if node.is_named()
            && node.start_byte() >= shape.prefix_length
            && word_at(node.start_byte()) < word_ends.len()
        {
            nodes.push(NodeData {
                kind: kinds.get(usize::from(node.kind_id())).copied().unwrap_or(NodeKind::Other),
                field: cursor.field_id().map_or(Field::Other, |id| fields[usize::from(id.get())]),
                first_word: word_at(node.start_byte()) as u16,
                end_word: (word_at(node.end_byte() - 1) + 1).min(word_ends.len()) as u16,
                parent,
                past_descendants: nodes.len() as u16 + 1,
            });
            parent = Some(nodes.len() as u16 - 1);
        }
        if cursor.goto_first_child() {
            parents.push(parent);
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return nodes.into();
            }
            if let Some(finished) = parents.pop().flatten() {
                nodes[usize::from(finished)].past_descendants = nodes.len() as u16;
            }
        }
    }
}

impl Tree {
    pub(super) fn new(nodes: Arc<[NodeData]>, shape: Shape) -> Self {
        Self { nodes, tokens: shape.tokens }
    }

    /// The nodes that have no parent: one statement, or each expression of a list.
    pub fn roots(&self) -> impl Iterator<Item = Node<'_>> {
        self.siblings(0, self.nodes.len() as u16)
    }

    /// The smallest node that holds `token`; none if the parser was not given that token.
    pub fn node_at(&self, token: usize) -> Option<Node<'_>> {
        let word = self.tokens.binary_search(&(token as u32)).ok()? as u16;
        let last = self.nodes.partition_point(|node| node.first_word <= word).checked_sub(1)?;
        let last = Node { tree: self, index: last as u16 };
        std::iter::successors(Some(last), |node| node.parent()).find(|node| word < node.data().end_word)
    }

    fn siblings(&self, first: u16, end: u16) -> impl Iterator<Item = Node<'_>> {
        let next = |index: &u16| self.nodes.get(usize::from(*index)).map(|node| node.past_descendants);
        std::iter::successors(Some(first), next)
            .take_while(move |index| *index < end)
            .map(|index| Node { tree: self, index })
    }
}

impl<'t> Node<'t> {
    fn data(self) -> &'t NodeData {
        &self.tree.nodes[usize::from(self.index)]
    }

    pub fn kind(self) -> NodeKind {
        self.data().kind
    }

    /// What this node is to its parent.
    pub fn field(self) -> Field {
        self.data().field
    }

    pub fn tokens(self) -> Tokens {
        let token = |word: u16| self.tree.tokens[usize::from(word)] as usize;
        token(self.data().first_word)..token(self.data().end_word - 1) + 1
    }

    /// The next token that the parser was given, such as the operator after a left operand.
    pub fn next_token(self) -> Option<usize> {
        self.tree.tokens.get(usize::from(self.data().end_word)).map(|token| *token as usize)
    }

    pub fn parent(self) -> Option<Self> {
        self.data().parent.map(|index| Self { index, ..self })
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.tree.siblings(self.index + 1, self.data().past_descendants)
    }

    /// This node and all below it, each before its children.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.data().past_descendants).map(move |index| Self { index, ..self })
    }

    pub fn child(self, field: Field) -> Option<Self> {
        self.children().find(|child| child.field() == field)
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.tree, other.tree) && self.index == other.index
    }
}
