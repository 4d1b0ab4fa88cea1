use hipify_mapping::Library;

use crate::context::{File, Report};
use crate::preprocessor::MacroKind;
use crate::rules::warp::{is_written_in_hip, tested_around};
use crate::support::Pieces;
use crate::syntax::{Function, Kind, Tokens, integer};
use crate::{Example, FileKind, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "min-max",
    severity: Severity::Info,
    summary: "`min` or `max` on types for which HIP has no overload",
    explanation: "CUDA has `min` and `max` for every arithmetic type, on the host too. HIP's host code has only the one \
        for `int`, so a `float` or a `size_t` is truncated without a message; its device code turns an `int` and an \
        `unsigned` into a `double`. The fix includes the support header, which has CUDA's overloads.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nfloat step(float wanted, float stable) { return min(wanted, stable); }\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n\
         float step(float wanted, float stable) { return min(wanted, stable); }\n",
    ),
    look_alikes: &[
        "int blocks(int n) { return min(n / 256 + 1, 1024); }\n",
        "__device__ float relu(float x) { return max(x, 0.0f); }\n",
        "#include <algorithm>\nfloat least(float a, float b) { return std::min(a, b); }\n",
        "#define min(a, b) ((a) < (b) ? (a) : (b))\nfloat least(float a, float b) { return min(a, b); }\n",
    ],
};

/// What the tokens of an expression show of its type. The greatest of its operands decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Operand {
    Int,
    Unknown,
    OtherInteger,
    Floating,
}

pub(super) fn check(file: &File, report: &mut Report) {
    let names = ["min", "max"].into_iter().filter_map(|name| file.first(name.as_bytes()));
    for first in names.filter(|first| file.is_gpu_code() && !is_macro(file, *first)) {
        let is_hip = is_written_in_hip(file);
        for at in file.occurrences(first) {
            let Some(arguments) = arguments(file, at) else { continue };
            let on_device = file.function_around(at).is_some_and(Function::is_device_only);
            let is_wrong = match operand(file, arguments, true) {
                Operand::Int => false,
                // HIP's code has been built, so only what is plainly truncated is touched.
                Operand::Unknown => !is_hip,
                Operand::OtherInteger => !(is_hip && on_device),
                Operand::Floating => !on_device,
            };
            if is_wrong {
                let harm = if on_device {
                    "turns mixed integers into a `double`"
                } else {
                    "takes only `int` on the host"
                };
                let message =
                    format!("HIP's `{}` {harm}; the support header has CUDA's overloads", file.word(at));
                let finding = Finding::new(&RULE, file.range(at), message).pieces(Pieces::named("min_max"));
                report.push(Finding { library: Some(Library::Device), ..finding });
            }
        }
    }
}

/// Whether the file defines a macro of this name, other than for compilers that lack CUDA's function.
fn is_macro(file: &File, name: usize) -> bool {
    let mut definitions = file.definitions(name);
    definitions.any(|definition| {
        tested_around(file, &file.chains, definition.name).all(|kind| kind == MacroKind::Other)
    })
}

/// What stands between the parentheses, if this is a call of the global function.
fn arguments(file: &File, name: usize) -> Option<Tokens> {
    let list = name + 2..file.partner(name + 1).filter(|_| file.punct(name + 1) == b'(')?;
    let is_declared =
        file.kind(name - 1) == Kind::Word && !file.is_keyword(name - 1) && !file.in_directive(name);
    // A header with calls outside functions is a fragment of one, where no include can go.
    let is_fragment = file.file_kind == FileKind::Header
        && !file.in_directive(name)
        && file.function_around(name).is_none();
    let is_call = !is_declared
        && !is_fragment
        && !file.is_member(name)
        && file.qualifier(name).is_none()
        && file.is_seen(name)
        && file.is_compiled_text(name)
        && file.outermost(list.clone()).any(|at| file.punct(at) == b',');
    is_call.then_some(list)
}

fn operand(file: &File, expression: Tokens, through_macros: bool) -> Operand {
    const LONGEST: usize = 64;
    let mut greatest = if expression.len() > LONGEST { Operand::Unknown } else { Operand::Int };
    let mut at = expression.start;
    while at < expression.end.min(expression.start + LONGEST) {
        let word = file.word(at);
        let is_call =
            file.kind(at) == Kind::Word && file.punct(at + 1) == b'(' && !matches!(word, "min" | "max");
        greatest = greatest.max(match file.kind(at) {
            Kind::Number if integer(word).is_none() => Operand::Floating,
            Kind::Number if word.ends_with(['u', 'U', 'l', 'L']) => Operand::OtherInteger,
            Kind::Word if matches!(word, "min" | "max") => Operand::Int,
            Kind::Word if is_call || file.is_member(at) => Operand::Unknown,
            Kind::Word => named(file, at, through_macros),
            _ => Operand::Int,
        });
        // A cast may hide the type of what follows it.
        if file.punct(at - 1) == b'(' && file.punct(at + 1) == b')' && of_type(file, at) < Operand::Floating {
            let hidden = operand(file, at + 2..expression.end.min(at + 4), false);
            if hidden == Operand::Floating {
                return Operand::Unknown;
            }
        }
        at = if is_call {
            file.after(at + 1)
        } else if file.punct(at) == b'[' {
            file.after(at)
        } else {
            at + 1
        };
    }
    greatest
}

fn named(file: &File, at: usize, through_macros: bool) -> Operand {
    if let Some(definition) = file.definitions(at).next() {
        return if through_macros { operand(file, definition.body, false) } else { Operand::Unknown };
    }
    let is_in_scope = |declared: &usize| {
        file.function_around(*declared)
            .is_none_or(|function| function.body.end > at && !file.in_directive(at))
    };
    match of_type(file, at) {
        Operand::Unknown => {
            file.declared_type(at).filter(is_in_scope).map_or(Operand::Unknown, |name| of_type(file, name))
        }
        cast => cast,
    }
}

fn of_type(file: &File, last_word: usize) -> Operand {
    match file.word(last_word) {
        "float" | "double" => Operand::Floating,
        "int" if file.is_any(last_word - 1, &["unsigned", "long"]) => Operand::OtherInteger,
        "unsigned" | "long" | "uint" | "size_t" | "uint32_t" | "int64_t" | "uint64_t" => {
            Operand::OtherInteger
        }
        "int" | "int32_t" | "short" | "char" | "bool" => Operand::Int,
        _ => Operand::Unknown,
    }
}
