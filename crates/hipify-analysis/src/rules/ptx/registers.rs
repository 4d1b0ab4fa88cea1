//! The registers of one statement, and the C++ that reads and writes them.
//!
//! A register holds bits. Where an instruction's type is of another kind than the C++ variable's, the
//! C++ reinterprets them. Operand `%1` is written `$1$` until the statement's shape is known.

use rustc_hash::FxHashMap;

use crate::semantic::AsmOperand;
use crate::syntax::integer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Unsigned(u8),
    Signed(u8),
    Float(u8),
    Predicate,
}

pub(super) const U32: Type = Type::Unsigned(32);

impl Type {
    /// `u32`, `b64`, `f32` and so on. Half precision lives in integers.
    pub fn named(name: &str) -> Option<Self> {
        if name == "pred" {
            return Some(Self::Predicate);
        }
        let (kind, bits) = name.split_at_checked(1)?;
        match (kind, bits.parse().ok()?) {
            ("u" | "b", bits @ (8 | 16 | 32 | 64)) => Some(Self::Unsigned(bits)),
            ("s", bits @ (8 | 16 | 32 | 64)) => Some(Self::Signed(bits)),
            ("f", bits @ (32 | 64)) => Some(Self::Float(bits)),
            _ => None,
        }
    }

    pub fn bits(self) -> u8 {
        match self {
            Self::Unsigned(bits) | Self::Signed(bits) | Self::Float(bits) => bits,
            Self::Predicate => 1,
        }
    }

    pub fn with_bits(self, bits: u8) -> Self {
        if matches!(self, Self::Signed(_)) { Self::Signed(bits) } else { Self::Unsigned(bits) }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::Float(_))
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::Unsigned(_) | Self::Signed(_))
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Unsigned(bits) => write!(f, "uint{bits}_t"),
            Self::Signed(bits) => write!(f, "int{bits}_t"),
            Self::Float(32) => f.write_str("float"),
            Self::Float(_) => f.write_str("double"),
            Self::Predicate => f.write_str("bool"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Carry {
    Addition,
    Subtraction,
}

#[derive(Default)]
pub(super) struct Registers {
    operands: Vec<u8>,
    declared: FxHashMap<String, Type>,
    pub is_volatile: bool,
    /// What set the carry flag last, and whether anything has read it since.
    pub carry: Option<(Carry, bool)>,
    pub uses_warp: bool,
    pub is_approximate: bool,
}

struct Register {
    code: String,
    holds: Type,
    /// An operand of 64 bits may be a pointer.
    may_be_pointer: bool,
}

impl Register {
    fn converts_implicitly(&self, other: Type) -> Option<bool> {
        let same_kind = self.holds.is_float() == other.is_float();
        let fits = if self.holds.is_integer() && other.is_integer() {
            true
        } else {
            self.holds.bits() == other.bits()
        };
        fits.then_some(same_kind && !self.may_be_pointer)
    }
}

impl Registers {
    pub fn new(operands: &[AsmOperand], is_volatile: bool) -> Self {
        Self {
            operands: operands.iter().map(|operand| operand.letter).collect(),
            is_volatile,
            ..Self::default()
        }
    }

    /// Returns the variable's name.
    pub fn declare(&mut self, name: &str, holds: Type) -> Option<String> {
        let name = name.trim_start_matches('%');
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        // Blocks may use a name again, but one table serves them all.
        let is_consistent = *self.declared.entry(name.to_owned()).or_insert(holds) == holds;
        let is_free = !name.starts_with(|first: char| first.is_ascii_digit());
        (is_plain && is_consistent && is_free).then(|| format!("ptx_{name}"))
    }

    fn register(&self, operand: &str) -> Option<Register> {
        let name = operand.trim_start_matches('%');
        if let Some(index) = operand.strip_prefix('%').and_then(|index| index.parse::<usize>().ok()) {
            let letter = *self.operands.get(index)?;
            let holds = match letter {
                b'h' => Type::Unsigned(16),
                b'r' | b'n' => U32,
                b'l' => Type::Unsigned(64),
                b'f' => Type::Float(32),
                b'd' => Type::Float(64),
                _ => return None,
            };
            return Some(Register { code: format!("${index}$"), holds, may_be_pointer: letter == b'l' });
        }
        Some(Register {
            holds: *self.declared.get(name)?,
            code: format!("ptx_{name}"),
            may_be_pointer: false,
        })
    }

    /// The variable of a register, as it is.
    pub fn variable(&self, operand: &str) -> Option<String> {
        self.register(operand).map(|register| register.code)
    }

    /// The value of a register or a literal, for a parameter of type `wanted`.
    pub fn read(&self, operand: &str, wanted: Type) -> Option<String> {
        if let Some(predicate) = operand.strip_prefix('!').filter(|_| wanted == Type::Predicate) {
            return Some(format!("!{}", self.variable(predicate.trim())?));
        }
        let Some(register) = self.register(operand) else { return literal(operand, wanted) };
        Some(match register.converts_implicitly(wanted)? {
            true => register.code,
            false => format!("hipify::ptx::as<{wanted}>({})", register.code),
        })
    }

    /// The statement that puts `value`, of type `given`, into a register.
    pub fn write(&self, operand: &str, given: Type, value: &str) -> Option<String> {
        let register = self.register(operand)?;
        Some(match register.converts_implicitly(given)? {
            true => format!("{} = {value}", register.code),
            false if value.starts_with('$') => format!("hipify::ptx::set({}, {value})", register.code),
            false => format!("hipify::ptx::set({}, static_cast<{given}>({value}))", register.code),
        })
    }

    /// The pointer for `[base]` or `[base+offset]`.
    pub fn address(&self, operand: &str, pointee: impl std::fmt::Display) -> Option<String> {
        let inside = operand.strip_prefix('[')?.strip_suffix(']')?;
        let (base, offset) =
            inside.split_once('+').map_or((inside, None), |(base, offset)| (base, Some(offset)));
        let base = self
            .register(base.trim())
            .filter(|base| base.holds.bits() == 64 && base.holds.is_integer())?
            .code;
        Some(match offset {
            Some(offset) => {
                format!("hipify::ptx::at<{pointee}>({base}, {})", self.read(offset.trim(), Type::Signed(64))?)
            }
            None => format!("hipify::ptx::at<{pointee}>({base})"),
        })
    }
}

fn literal(operand: &str, wanted: Type) -> Option<String> {
    let hexadecimal = |prefixes: [&str; 2], digits| {
        let rest = prefixes.iter().find_map(|prefix| operand.strip_prefix(prefix))?;
        (rest.len() == digits && rest.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(rest)
    };
    let bits = hexadecimal(["0f", "0F"], 8).or_else(|| hexadecimal(["0d", "0D"], 16));
    if let Some(bits) = bits {
        let unsigned = Type::Unsigned(wanted.bits());
        let is_whole = bits.len() * 4 == usize::from(wanted.bits());
        return is_whole.then(|| format!("hipify::ptx::as<{wanted}>({unsigned}{{0x{bits}}})"));
    }
    if wanted.is_float() {
        return operand
            .parse::<f64>()
            .ok()
            .filter(|value| value.is_finite())
            .map(|value| format!("{value:?}"));
    }
    let magnitude = operand.strip_prefix('-').unwrap_or(operand);
    let value = integer(magnitude).filter(|_| magnitude.starts_with(|first: char| first.is_ascii_digit()))?;
    Some(match (value < 0, magnitude == operand) {
        (true, true) => format!("{value:#x}"),
        (true, false) => format!("{:#x}", value.wrapping_neg()),
        (false, true) => operand.to_owned(),
        (false, false) => format!("-{value}"),
    })
}
