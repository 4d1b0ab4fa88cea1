//! Types, on a 64-bit Linux target. References and top-level `const` are left out.

use std::fmt;
use std::rc::Rc;

use super::builtins;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Type {
    #[default]
    Unknown,
    /// A template's parameter.
    Generic,
    Void,
    Bool,
    Int {
        bits: u8,
        signed: bool,
    },
    Float {
        bits: u8,
    },
    /// `float4` and the like, and the complex types that are such vectors.
    Vector {
        element: Rc<Type>,
        length: usize,
    },
    Pointer {
        to: Rc<Type>,
        to_const: bool,
    },
    Array {
        of: Rc<Type>,
        of_const: bool,
        length: Option<i64>,
    },
    Function {
        returns: Rc<Type>,
    },
    /// A class of the project's, by its path.
    Class(Rc<str>),
    /// An enum of the project's.
    Enum,
    /// A library's type, by its path. One of CUDA's goes by its HIP name.
    External {
        name: Rc<str>,
        arguments: Rc<[Type]>,
    },
    /// Which it is depends on `#if` branches or on overloads.
    OneOf(Rc<[Type]>),
}

impl Type {
    pub const INT: Self = Self::Int { bits: 32, signed: true };
    pub const UNSIGNED: Self = Self::Int { bits: 32, signed: false };
    pub const SIZE: Self = Self::Int { bits: 64, signed: false };
    pub const FLOAT: Self = Self::Float { bits: 32 };
    pub const DOUBLE: Self = Self::Float { bits: 64 };

    pub(super) fn external(name: &str) -> Self {
        Self::External { name: name.into(), arguments: Rc::new([]) }
    }

    pub(super) fn pointer(self, to_const: bool) -> Self {
        Self::Pointer { to: Rc::new(self), to_const }
    }

    pub(super) fn one_of(types: impl IntoIterator<Item = Self>) -> Self {
        let mut distinct = Vec::new();
        for ty in types {
            if ty == Self::Unknown {
                return ty;
            }
            let new: Vec<_> =
                ty.alternatives().iter().filter(|it| !distinct.contains(*it)).cloned().collect();
            distinct.extend(new);
        }
        if distinct.len() > 1 { Self::OneOf(distinct.into()) } else { distinct.pop().unwrap_or_default() }
    }

    pub(super) fn map(&self, each: impl FnMut(&Self) -> Self) -> Self {
        Self::one_of(self.alternatives().iter().map(each))
    }

    fn alternatives(&self) -> &[Self] {
        match self {
            Self::OneOf(types) => types,
            _ => std::slice::from_ref(self),
        }
    }

    /// Whether `holds` is true of the type, whichever it is.
    pub fn is_always(&self, holds: impl Fn(&Self) -> bool) -> bool {
        self.alternatives().iter().all(holds)
    }

    pub fn is_known(&self) -> bool {
        self.is_always(|ty| !matches!(ty, Self::Unknown | Self::Generic))
    }

    /// Whether it is this type of CUDA's, in either spelling.
    pub fn is(&self, cuda: &str) -> bool {
        self.is_always(
            |ty| matches!(ty, Self::External { name, .. } if **name == *builtins::canonical_name(cuda)),
        )
    }

    pub fn is_integer(&self) -> bool {
        self.is_always(|ty| matches!(ty, Self::Int { .. } | Self::Bool))
    }

    pub fn is_floating(&self) -> bool {
        self.is_always(|ty| matches!(ty, Self::Float { .. }))
    }

    pub fn is_arithmetic(&self) -> bool {
        self.is_always(|ty| matches!(ty, Self::Int { .. } | Self::Bool | Self::Float { .. } | Self::Enum))
    }

    pub fn integer_bits(&self) -> Option<u8> {
        self.agreed(|ty| if let Self::Int { bits, .. } = ty { Some(*bits) } else { None })
    }

    pub fn vector_length(&self) -> Option<usize> {
        self.agreed(|ty| if let Self::Vector { length, .. } = ty { Some(*length) } else { None })
    }

    pub fn vector_element(&self) -> Self {
        self.map(
            |ty| if let Self::Vector { element, .. } = ty { Self::clone(element) } else { Self::Unknown },
        )
    }

    /// What `*`, `[]` and `->` give, of a standard container or smart pointer too.
    pub fn pointee(&self) -> Self {
        self.map(|ty| match ty {
            Self::Pointer { to, .. } | Self::Array { of: to, .. } => Self::clone(to),
            Self::External { name, arguments } => builtins::element_type(name, arguments),
            _ => Self::Unknown,
        })
    }

    /// An array as the pointer that it becomes in an expression.
    pub fn decayed(&self) -> Self {
        self.map(|ty| match ty {
            Self::Array { of, of_const, .. } => Self::clone(of).pointer(*of_const),
            _ => ty.clone(),
        })
    }

    /// After the integer promotions.
    pub fn promoted(&self) -> Self {
        self.map(|ty| match ty {
            Self::Bool | Self::Enum | Self::Int { bits: ..32, .. } => Self::INT,
            _ => ty.clone(),
        })
    }

    /// The type of `self + other` for two numbers.
    pub(super) fn common(&self, other: &Self) -> Self {
        let rank = |ty: &Self| match *ty {
            Self::Int { bits, signed } => Some((false, bits, !signed)),
            Self::Float { bits } => Some((true, bits, false)),
            _ => None,
        };
        let other = other.promoted();
        self.promoted().map(|a| {
            other.map(|b| match (rank(a), rank(b)) {
                (Some(first), Some(second)) => Self::clone(if first >= second { a } else { b }),
                _ => Self::Unknown,
            })
        })
    }

    pub fn size(&self) -> Option<i64> {
        self.agreed(|ty| match ty {
            Self::Bool => Some(1),
            Self::Int { bits, .. } | Self::Float { bits } => Some(i64::from(*bits) / 8),
            Self::Vector { element, length } => element.size()?.checked_mul(*length as i64),
            Self::Pointer { .. } => Some(8),
            Self::Array { of, length, .. } => of.size()?.checked_mul((*length)?),
            Self::External { name, .. } => builtins::size_of(name),
            _ => None,
        })
    }

    /// The path under which its members are declared.
    pub(super) fn scope(&self) -> Option<&str> {
        match self {
            Self::Class(path) | Self::External { name: path, .. } => Some(path),
            _ => None,
        }
    }

    /// The last part of the name of a library's type.
    pub fn external_name(&self) -> Option<&str> {
        if let Self::External { name, .. } = self { name.rsplit("::").next() } else { None }
    }

    fn agreed<T: PartialEq>(&self, property: impl Fn(&Self) -> Option<T>) -> Option<T> {
        let mut each = self.alternatives().iter().map(property);
        let first = each.next()?;
        each.all(|other| other == first).then_some(first)?
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("unknown"),
            Self::Generic => f.write_str("T"),
            Self::Void => f.write_str("void"),
            Self::Bool => f.write_str("bool"),
            Self::Enum => f.write_str("enum"),
            Self::Int { bits: 32, signed } => f.write_str(if *signed { "int" } else { "unsigned" }),
            Self::Int { bits, signed } => write!(f, "{}int{bits}_t", if *signed { "" } else { "u" }),
            Self::Float { bits } => f.write_str(if *bits == 32 { "float" } else { "double" }),
            Self::Vector { element, length } => write!(f, "vector of {length} {element}"),
            Self::Pointer { to, to_const } if matches!(**to, Self::Pointer { .. }) => {
                write!(f, "{to}{}*", if *to_const { " const" } else { "" })
            }
            Self::Pointer { to, to_const } => write!(f, "{}{to}*", if *to_const { "const " } else { "" }),
            Self::Array { of, .. } => write!(f, "{of}[]"),
            Self::Function { returns } => write!(f, "{returns}()"),
            Self::Class(name) | Self::External { name, .. } => f.write_str(name),
            Self::OneOf(types) => {
                f.write_str(&types.iter().map(Self::to_string).collect::<Vec<_>>().join(" or "))
            }
        }
    }
}
