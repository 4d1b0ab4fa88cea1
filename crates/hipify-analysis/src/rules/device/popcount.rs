use hipify_mapping::Library;

use crate::context::{File, Report};
use crate::rules::warp::is_written_in_hip;
use crate::syntax::{Kind, Tokens};
use crate::{Edit, Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "popcount-sign",
    severity: Severity::Info,
    summary: "Signed arithmetic on `__popc`, whose result is unsigned in HIP",
    explanation: "CUDA's `__popc` and `__popcll` return `int`, and HIP's return `unsigned`. A result that should be \
        negative then wraps around, which shows once it is compared, divided or stored in a wider or a \
        floating-point variable. The fix casts the count to `int`.",
    example: Example::new(
        "__device__ float dot(unsigned a, unsigned b) { return 32 - 2 * __popc(a ^ b); }\n",
        "#include <hip/hip_runtime.h>\n\
         __device__ float dot(unsigned a, unsigned b) { return 32 - 2 * static_cast<int>(__popc(a ^ b)); }\n",
    ),
    look_alikes: &[
        "__device__ void rank(unsigned m, int* out) { int last = __popc(m) - 1; out[__popc(m) - 1] = last; }\n",
        "__device__ float share(unsigned m) { return __popc(m - 1) / 32.0f; }\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    let calls = ["__popc", "__popcll"].into_iter().flat_map(|name| file.uses(name));
    let wrapping: Vec<_> = calls.filter(|at| file.punct(at + 1) == b'(' && may_wrap(file, *at)).collect();
    if wrapping.is_empty() || is_written_in_hip(file) {
        return;
    }
    report.extend(wrapping.into_iter().map(|at| {
        let call = file.span(file.operand_start(at)..file.after(at + 1));
        let message = format!(
            "HIP's `{}` is unsigned, so what is worked out from it cannot be negative",
            file.word(at)
        );
        let finding = Finding::new(&RULE, file.range(at), message)
            .edits([Edit::insert(call.start, "static_cast<int>("), Edit::insert(call.end, ")")])
            .for_both_vendors();
        Finding { library: Some(Library::Device), ..finding }
    }));
}

fn may_wrap(file: &File, name: usize) -> bool {
    const LONGEST: usize = 128;
    let is_cast = file.follows(name.wrapping_sub(3), &["int", ">", "("])
        || file.follows(name.wrapping_sub(3), &["(", "int", ")"]);
    // What surrounds the uses of a macro is not known.
    let is_all_of =
        |body: Tokens| body.start + 1 >= name && body.end <= file.after(name + 1) + name - body.start;
    if !is_cast && file.macro_around(name).is_some_and(|definition| is_all_of(definition.body)) {
        return true;
    }
    let Some(statement) =
        file.statement_around(name).filter(|statement| !is_cast && statement.len() < LONGEST)
    else {
        return false;
    };
    // The brackets that only group; a call or an index starts another expression.
    let groups = file.brackets_around(name).take_while(|open| *open >= statement.start);
    let is_grouping =
        |open: &usize| file.punct(*open) == b'(' && file.operand_start(file.after(*open) - 1) == *open;
    let outer = groups.into_iter().find(|open| !is_grouping(open));
    if outer.is_some_and(|open| file.punct(open) == b'[') {
        return false;
    }
    let levels = || {
        let opens = file.brackets_around(name).take_while(|open| *open >= outer.unwrap_or(statement.start));
        let lists = opens.map(|open| open + 1..file.after(open) - 1);
        lists.chain(outer.is_none().then(|| statement.clone())).flat_map(|list| file.outermost(list))
    };
    // Sums and products wrap back when they end in 32 bits.
    let ends_in_a_word = levels().find(|at| file.is_any(*at, &["=", "+=", "-="])).is_some_and(|equals| {
        let declared = file.declared_type(equals - 1);
        declared.is_some_and(|last| file.size_of(last..last + 1) == Some(4) && !file.is(last, "float"))
    });
    let needs_sign = levels().any(|at| file.is_any(at, &["/", "%", ">>", "<", ">", "<=", ">="]));
    let meets_a_negative = levels().any(|at| {
        file.punct(at) == b'-'
            || file.is_any(at, &["+", "*", "/", "%", "<", ">", "<=", ">=", "*=", "/="])
                && (may_be_negative(file, file.operand_start(at - 1)) || may_be_negative(file, at + 1))
    });
    meets_a_negative && (needs_sign || !ends_in_a_word)
}

fn may_be_negative(file: &File, operand: usize) -> bool {
    let is_unsigned = |name: usize| {
        file.word(name).starts_with('u') || file.is(name - 1, "unsigned") || file.is(name, "size_t")
    };
    file.kind(operand) != Kind::Number
        && !file.word(operand).starts_with("__popc")
        && !file.is_any(operand, &["threadIdx", "blockIdx", "blockDim"])
        && !file.declared_type(operand).is_some_and(is_unsigned)
}
