//! The types of what C++, its standard library and CUDA declare.

use std::rc::Rc;

use super::Type;
use crate::index::is_api_like;
use crate::syntax::{integer, vector_type};

pub(super) const HALF: &str = "__half";
const HALF2: &str = "__half2";
const BFLOAT16: &str = "__hip_bfloat16";
const BFLOAT162: &str = "__hip_bfloat162";

/// Containers and smart pointers whose first template argument is their element.
#[rustfmt::skip]
const SEQUENCES: &[&str] = &[
    "vector", "array", "deque", "list", "span", "unique_ptr", "shared_ptr", "optional", "host_vector", "initializer_list",
];

/// Functions of one floating-point type, which is `float` if `f` ends the name.
#[rustfmt::skip]
const MATHS: &[&str] = &[
    "sqrt", "rsqrt", "cbrt", "exp", "exp2", "exp10", "log", "log2", "log10", "pow", "sin", "cos", "tan", "asin", "acos",
    "atan", "atan2", "tanh", "floor", "ceil", "round", "rint", "trunc", "fabs", "fmin", "fmax", "fmod", "fma", "hypot",
];

/// One name for all the spellings of a type of CUDA's or HIP's.
pub(super) fn canonical_name(name: &str) -> &str {
    match name {
        "half" | "__half" | "nv_half" | "__nv_half" => HALF,
        "half2" | "__half2" | "nv_half2" | "__nv_half2" => HALF2,
        "nv_bfloat16" | "__nv_bfloat16" => BFLOAT16,
        "nv_bfloat162" | "__nv_bfloat162" => BFLOAT162,
        _ => hipify_mapping::name(name.as_bytes()).and_then(|entry| entry.hip).unwrap_or(name),
    }
}

/// Every word that names this type of CUDA's.
pub(super) fn spellings(cuda: &str) -> Vec<&str> {
    match canonical_name(cuda) {
        HALF => vec!["half", HALF, "nv_half", "__nv_half"],
        HALF2 => vec!["half2", HALF2, "nv_half2", "__nv_half2"],
        BFLOAT16 => vec!["nv_bfloat16", "__nv_bfloat16", BFLOAT16],
        BFLOAT162 => vec!["nv_bfloat162", "__nv_bfloat162", BFLOAT162],
        same if same == cuda => {
            [cuda].into_iter().chain(hipify_mapping::sources_of(cuda).map(|it| -> &str { it })).collect()
        }
        hip => vec![cuda, hip],
    }
}

/// `unsigned long`, `char` and the like.
pub(super) fn from_keywords<'w>(words: impl Iterator<Item = &'w str>) -> Type {
    let (mut bits, mut signed) = (32, true);
    for word in words {
        match word {
            "void" => return Type::Void,
            "bool" => return Type::Bool,
            "float" => return Type::FLOAT,
            "double" => return Type::DOUBLE,
            "unsigned" => signed = false,
            "char" => bits = 8,
            "short" => bits = 16,
            "long" => bits = 64,
            _ => {}
        }
    }
    Type::Int { bits, signed }
}

/// The type with a name that the project does not declare, if it is a type that is known.
pub(super) fn named_type(scope: &str, name: &str) -> Option<Type> {
    let int = |bits, signed| Some(Type::Int { bits, signed });
    let vector = |element, length| Some(Type::Vector { element: Rc::new(element), length });
    match canonical_name(name) {
        _ if !matches!(scope, "" | "std" | "cuda::std") => None,
        "int8_t" => int(8, true),
        "uint8_t" | "uchar" => int(8, false),
        "int16_t" => int(16, true),
        "uint16_t" | "ushort" => int(16, false),
        "int32_t" => int(32, true),
        "uint32_t" | "uint" => int(32, false),
        "int64_t" | "ptrdiff_t" | "ssize_t" | "intptr_t" | "longlong" => int(64, true),
        "uint64_t" | "size_t" | "uintptr_t" | "ulong" | "ulonglong" => int(64, false),
        "hipfftReal" => Some(Type::FLOAT),
        "hipfftDoubleReal" => Some(Type::DOUBLE),
        "hipComplex" | "hipFloatComplex" | "hipfftComplex" => vector(Type::FLOAT, 2),
        "hipDoubleComplex" | "hipfftDoubleComplex" => vector(Type::DOUBLE, 2),
        _ if let Some((element, length)) = vector_type(name) => {
            vector(named_type("", element).unwrap_or_else(|| from_keywords([element].into_iter())), length)
        }
        same @ (HALF | HALF2 | BFLOAT16 | BFLOAT162 | "dim3" | "__half2_raw") => Some(Type::external(same)),
        hip if scope.is_empty() && is_api_like(name.as_bytes()) && !name.starts_with("__") => {
            Some(Type::external(hip))
        }
        _ => None,
    }
}

pub(super) fn size_of(canonical: &str) -> Option<i64> {
    match canonical {
        HALF | BFLOAT16 => Some(2),
        HALF2 | BFLOAT162 => Some(4),
        _ => None,
    }
}

pub(super) fn literal_type(literal: &str) -> Type {
    let Some(value) = integer(literal) else {
        return match literal.as_bytes() {
            [b'\'', ..] => Type::Int { bits: 8, signed: true },
            [b'"' | b'R', ..] => Type::Int { bits: 8, signed: true }.pointer(true),
            [.., b'f' | b'F'] => Type::FLOAT,
            [.., b'0'..=b'9' | b'.' | b'l' | b'L'] => Type::DOUBLE,
            _ => Type::Unknown,
        };
    };
    let is_unsigned = literal.contains(['u', 'U']);
    // A literal that is not decimal becomes unsigned before it becomes wider.
    let may_be_unsigned = is_unsigned || literal.starts_with('0');
    match value.cast_unsigned() {
        0x1_0000_0000.. => Type::Int { bits: 64, signed: !is_unsigned && value >= 0 },
        _ if literal.contains(['l', 'L']) => Type::Int { bits: 64, signed: !is_unsigned },
        0x8000_0000.. if may_be_unsigned => Type::UNSIGNED,
        0x8000_0000.. => Type::Int { bits: 64, signed: true },
        _ => Type::Int { bits: 32, signed: !is_unsigned },
    }
}

/// The type of a global variable or constant that the project does not declare.
pub(super) fn variable_type(name: &str) -> Type {
    match name {
        "true" | "false" => Type::Bool,
        "nullptr" | "NULL" => Type::Void.pointer(false),
        "threadIdx" | "blockIdx" => Type::Vector { element: Rc::new(Type::UNSIGNED), length: 3 },
        "blockDim" | "gridDim" => Type::external("dim3"),
        "warpSize" | "INT_MAX" | "INT_MIN" | "RAND_MAX" => Type::INT,
        "UINT_MAX" => Type::UNSIGNED,
        "FLT_MAX" | "FLT_MIN" | "FLT_EPSILON" | "INFINITY" | "NAN" => Type::FLOAT,
        "DBL_MAX" | "DBL_MIN" | "DBL_EPSILON" | "M_PI" => Type::DOUBLE,
        _ if ["CUDA_R_", "CUDA_C_", "HIP_R_", "HIP_C_"].iter().any(|it| name.starts_with(it)) => {
            Type::external("hipDataType")
        }
        _ => Type::Unknown,
    }
}

/// What a function of CUDA's or of the C library returns. `argument` gives the type of each argument.
pub(super) fn return_type(name: &str, argument: impl Fn(usize) -> Type) -> Type {
    let if_number =
        |ty: Type| if argument(0).is_arithmetic() || !argument(0).is_known() { ty } else { Type::Unknown };
    match name.trim_start_matches('_') {
        "popc" | "popcll" | "ffs" | "ffsll" | "clz" | "clzll" | "mul24" | "any_sync" | "all_sync" => {
            Type::INT
        }
        "ballot" | "ballot_sync" | "activemask" | "match_any_sync" | "match_all_sync" | "brev" | "umul24" => {
            Type::UNSIGNED
        }
        "min" | "max" => argument(0).common(&argument(1)),
        "abs" => argument(0).common(&Type::INT),
        "ldg" => argument(0).pointee(),
        "half2float" | "low2float" | "high2float" | "bfloat162float" | "expf" | "logf" | "fdividef" => {
            Type::FLOAT
        }
        "float2half" | "float2half_rn" | "low2half" | "high2half" | "hadd" | "hsub" | "hmul"
            if !argument(0).is_integer() =>
        {
            if name.contains("2half") {
                Type::external(HALF)
            } else {
                argument(0)
            }
        }
        "hadd2" | "hsub2" | "hmul2" | "hfma2" | "hneg2" | "habs2" | "h2div" => argument(0),
        "float2half2_rn" | "floats2half2_rn" | "float22half2_rn" | "half2half2" | "halves2half2" => {
            Type::external(HALF2)
        }
        shuffle if shuffle.starts_with("shfl") => {
            argument(usize::from(shuffle.ends_with("_sync"))).promoted()
        }
        atomic if atomic.starts_with("atomic") && atomic[6..].starts_with(char::is_uppercase) => {
            argument(0).pointee()
        }
        maker if let Some(made) = maker.strip_prefix("make_") => named_type("", made).unwrap_or_default(),
        maths if maths.strip_suffix('f').is_some_and(|stem| MATHS.contains(&stem)) => if_number(Type::FLOAT),
        maths if MATHS.contains(&maths) => argument(0).map(|ty| match ty {
            Type::Float { .. } => ty.clone(),
            Type::Int { .. } => Type::DOUBLE,
            _ => Type::Unknown,
        }),
        _ => Type::Unknown,
    }
}

/// What `[]`, `*` and `->` give of a library's type.
pub(super) fn element_type(path: &str, arguments: &[Type]) -> Type {
    match (path.rsplit("::").next().unwrap_or(path), arguments) {
        ("map" | "unordered_map", [_, value, ..]) => value.clone(),
        (name, [element, ..]) if SEQUENCES.contains(&name) => match element {
            Type::Array { of, length: None, .. } => Type::clone(of),
            _ => element.clone(),
        },
        _ => Type::Unknown,
    }
}

pub(super) fn is_standard_template(name: &str) -> bool {
    SEQUENCES.contains(&name) || matches!(name, "map" | "unordered_map" | "pair" | "tuple")
}

/// The type of a member of a library's type or of a vector.
pub(super) fn member_type(object: &Type, member: &str) -> Type {
    let method = |returns| Type::Function { returns: Rc::new(returns) };
    match (object, member) {
        (Type::Vector { element, .. }, "x" | "y" | "z" | "w") => Type::clone(element),
        (Type::External { name, arguments }, _) => match (&**name, member, &arguments[..]) {
            ("dim3", "x" | "y" | "z", _) => Type::UNSIGNED,
            (HALF2, "x" | "y", _) => Type::external(HALF),
            (BFLOAT162, "x" | "y", _) => Type::external(BFLOAT16),
            (
                "hipDeviceProp_t",
                "warpSize" | "major" | "minor" | "multiProcessorCount" | "maxThreadsPerBlock",
                _,
            ) => Type::INT,
            ("std::pair" | "pair", "first", [first, _]) => first.clone(),
            ("std::pair" | "pair", "second", [_, second]) => second.clone(),
            (_, "size", _) if name.starts_with("std::") => method(Type::SIZE),
            (_, "at" | "front" | "back" | "value", _) => method(object.pointee()),
            (_, "data" | "get", _) if object.pointee().is_known() => method(object.pointee().pointer(false)),
            _ => Type::Unknown,
        },
        _ => Type::Unknown,
    }
}
