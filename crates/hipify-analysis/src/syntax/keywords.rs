//! The words that C++ and CUDA reserve, by the part that they play in a declaration.

use super::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keyword {
    /// Is, or is part of, the name of a built-in type.
    Type,
    /// Qualifies a declaration without changing its structure, as `static` and `__device__` do.
    Specifier,
    /// Takes parentheses that are no parameter list, as `__launch_bounds__` does.
    Attribute,
    Other,
}

#[rustfmt::skip]
pub(super) fn keyword(word: &[u8]) -> Option<Keyword> {
    Some(match word {
        b"void" | b"bool" | b"char" | b"short" | b"int" | b"long" | b"signed" | b"unsigned" | b"float" | b"double"
        | b"auto" => Keyword::Type,

        b"const" | b"volatile" | b"static" | b"extern" | b"inline" | b"constexpr" | b"consteval" | b"constinit"
        | b"mutable" | b"friend" | b"virtual" | b"register" | b"thread_local" | b"typename" | b"explicit"
        | b"restrict" | b"__restrict" | b"__restrict__" | b"__volatile__" | b"__inline" | b"__inline__"
        | b"__forceinline" | b"__forceinline__" | b"__noinline__" | b"__host__" | b"__device__" | b"__global__"
        | b"__shared__" | b"__constant__" | b"__managed__" | b"__grid_constant__" | b"__extension__" | b"__cdecl"
        | b"__stdcall" => Keyword::Specifier,

        b"__launch_bounds__" | b"__attribute__" | b"__align__" | b"alignas" | b"__declspec" | b"noexcept"
        | b"__cluster_dims__" | b"__maxnreg__" | b"__builtin_align__" | b"_Pragma" | b"__pragma" => Keyword::Attribute,

        b"return" | b"else" | b"case" | b"default" | b"new" | b"delete" | b"throw" | b"do" | b"goto" | b"sizeof"
        | b"alignof" | b"decltype" | b"using" | b"typedef" | b"struct" | b"class" | b"union" | b"enum" | b"operator"
        | b"if" | b"while" | b"for" | b"switch" | b"try" | b"catch" | b"break" | b"continue" | b"namespace"
        | b"template" | b"requires" | b"and" | b"or" | b"not" | b"co_return" | b"public" | b"private"
        | b"protected" => Keyword::Other,
        _ => return None,
    })
}

impl Source<'_> {
    pub(super) fn keyword(&self, at: usize) -> Option<Keyword> {
        self.is_word(at).then(|| keyword(self.text(at)))?
    }

    /// A word that a program may declare.
    pub fn is_identifier(&self, at: usize) -> bool {
        self.is_word(at) && keyword(self.text(at)).is_none()
    }

    /// An identifier, or the name of a built-in type.
    pub(super) fn may_name_type(&self, at: usize) -> bool {
        self.is_word(at) && matches!(keyword(self.text(at)), None | Some(Keyword::Type))
    }

    /// Whether the parentheses after this word hold something other than parameters or arguments.
    pub(super) fn takes_own_parentheses(&self, at: usize) -> bool {
        self.keyword(at) == Some(Keyword::Attribute)
            || self.is_any(at, &["decltype", "throw", "requires", "explicit"])
    }
}
