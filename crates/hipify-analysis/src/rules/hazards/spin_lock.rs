use crate::port::thread_index::{self, ThreadIndex};
use crate::port::{File, Lanes};
use crate::proposal::Proposal;
use crate::semantic::{Control, Expr, ExprKind, Span, Token, Usage};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "spin-lock",
    severity: Severity::Warning,
    summary: "A loop in which threads of one block wait for each other",
    explanation: "The lanes of an AMD wave do not advance independently. The lane that gets the lock waits for the others \
        to leave the loop, and they wait for it to release the lock. Two of CUDA's warps share a wave, so one lane of \
        each is already too many. Let one thread of the block take the lock, or do the guarded work and the release \
        inside the loop. Wait for another warp with `__syncthreads`.",
    example: Example::new(
        "#include <cuda_runtime.h>\n\
         __device__ void lock(int* mutex) { while (atomicCAS(mutex, 0, 1) != 0) {} }\n",
        "#include <hip/hip_runtime.h>\n\
         __device__ void lock(int* mutex) { while (atomicCAS(mutex, 0, 1) != 0) {} }\n",
    ),
    look_alikes: &[
        "__device__ void lock(int* mutex) { if (threadIdx.x == 0) { while (atomicCAS(mutex, 0, 1) != 0); } }\n",
        "__device__ void bump(int* v) { int old = *v; while (atomicCAS(v, old, old + 1) != old) old = *v; }\n",
        "__device__ void add(int* m) { while (true) if (atomicCAS(m, 0, 1) == 0) { work(); atomicExch(m, 0); break; } }\n",
        "__device__ int probe(int* slots) { int i = 0; while (atomicExch(&slots[i], 1) == 1) { i = next(i); } return i; }\n",
        "__device__ int claim(int* slots) { int i = 0; while (true) { if (atomicCAS(&slots[i], 0, 1) == 0) return i; i++; } }\n",
    ],
};

/// In tokens. A longer loop does more than wait.
const LONGEST_BODY: usize = 48;

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let retries = ["atomicCAS", "atomicExch"]
        .iter()
        .flat_map(|name| file.uses(name))
        .filter(|name| is_retried_on_a_lock(*name) == Some(true));
    for name in retries.filter(|name| !is_for_one_thread(file, *name) && file.dialect().may_be_from_cuda()) {
        proposals.push(Proposal::new(
            &RULE,
            name.bytes(),
            "lanes of one wave that spin on the same lock deadlock on AMD",
        ));
    }
    if !file.mentions("volatile") || !file.mentions("__shared__") {
        return;
    }
    let is_shared_flag = |name: &Token| {
        name.declarations().iter().any(|it| it.has_specifier("__shared__") && it.has_specifier("volatile"))
    };
    let is_bare_wait =
        |control: &Control| control.body().statements().iter().all(|statement| statement.first().is(";"));
    let conditions = file.while_loops().filter(is_bare_wait).filter_map(Control::head);
    for flag in conditions.flat_map(Span::tokens).filter(|name| name.is_identifier() && is_shared_flag(name))
    {
        let message = "a warp that waits for another of its block deadlocks on AMD if the two share a wave";
        proposals.push(Proposal::new(&RULE, flag.bytes(), message));
    }
}

/// Whether the loop around the atomic function `name` does nothing but retry it on a lock.
fn is_retried_on_a_lock(name: Token) -> Option<bool> {
    let control = name.controls().find(|control| control.is_loop()).filter(|it| !it.keyword().is("for"))?;
    let (call, body) = (name.call()?, control.body());
    let arguments = call.arguments();
    let (lock, values) = arguments.split_first()?;
    // A lock-free update compares with a value that it has read. A lock expects a fixed one.
    let is_fixed = |value: &Expr| {
        value.constant().is_some() || value.as_name().is_some_and(|it| it.declarations().is_empty())
    };
    let in_address =
        |word: &Token| word.is_identifier() && lock.span().tokens().any(|part| part.is(word.text()));
    let mut other_uses =
        body.tokens().take(LONGEST_BODY).filter(|word| in_address(word) && !lock.span().contains(*word));
    Some(if body.contains(name) {
        body.len() <= LONGEST_BODY
            && other_uses.next().is_none()
            && !matches!(call.expr.usage(), Usage::Discarded)
            && values.iter().all(is_fixed)
    } else {
        // A search for a free slot changes the address between two tries.
        is_fixed(values.first()?) && !other_uses.filter_map(Token::expression).any(Expr::is_assigned)
    })
}

/// Whether an `if` around it picks one thread of a wave, as `threadIdx.x == 0` does.
fn is_for_one_thread(file: &File, name: Token) -> bool {
    let conditions = name
        .controls()
        .filter(|control| control.keyword().is("if") && control.body().contains(name))
        .filter_map(Control::condition);
    let picked = conditions.flat_map(Expr::descendants).filter_map(|test| match test.kind() {
        ExprKind::Binary { operator, left, right } if operator.is("==") => {
            thread_index::of(left).or(thread_index::of(right))
        }
        ExprKind::Unary { operator, operand } if operator.is("!") => thread_index::of(operand),
        _ => None,
    });
    picked.min().is_some_and(|index| {
        index == ThreadIndex::Thread || matches!(file.lanes(), Lanes::Native | Lanes::Waves(_))
    })
}
