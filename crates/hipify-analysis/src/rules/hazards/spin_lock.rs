use std::collections::BTreeSet;

use crate::context::{File, Report};
use crate::rules::warp::Lanes;
use crate::syntax::{Kind, Tokens};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "spin-lock",
    severity: Severity::Warning,
    summary: "A loop in which threads of one block wait for each other",
    explanation: "The lanes of an AMD wave do not advance independently. The lane that gets the lock waits for the others \
        to leave the loop, and they wait for it to release the lock. Two of CUDA's warps share a wave, so one lane of \
        each is already too many. Let one thread of the block take the lock, or do the guarded work and the release \
        inside the loop. Wait for another warp with `__syncthreads`.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n__device__ void lock(int* mutex) { while (atomicCAS(mutex, 0, 1) != 0) {} }\n",
        "",
    ),
    look_alikes: &[
        "__device__ void lock(int* mutex) { if (threadIdx.x == 0) { while (atomicCAS(mutex, 0, 1) != 0); } }\n",
        "__device__ void bump(int* v) { int old = *v; while (atomicCAS(v, old, old + 1) != old) old = *v; }\n",
        "__device__ void add(int* m) { while (true) if (atomicCAS(m, 0, 1) == 0) { work(); atomicExch(m, 0); break; } }\n",
        "__device__ int probe(int* slots) { int i = 0; while (atomicExch(&slots[i], 1) == 1) { i = next(i); } return i; }\n",
        "__device__ int claim(int* slots) { int i = 0; while (true) { if (atomicCAS(&slots[i], 0, 1) == 0) return i; i++; } }\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    for at in ["atomicCAS", "atomicExch"].iter().flat_map(|name| file.uses(name)) {
        if spinning_loop(file, at).is_some_and(|keyword| !is_for_one_thread(file, keyword)) {
            let message = "lanes of one wave that spin on the same lock deadlock on AMD";
            report.push(Finding::new(&RULE, file.range(at), message));
        }
    }
    for flag in shared_flags(file).into_iter().flat_map(|name| file.occurrences(name)) {
        let is_bare_wait = |open: &usize| {
            let body = file.after(*open);
            let ends_do_loop = || file.punct(open - 2) == b'}';
            file.is(open - 1, "while")
                && (file.punct(body) == b';' && !ends_do_loop() || file.follows(body, &["{", "}"]))
        };
        if file.enclosing(flag).filter(is_bare_wait).is_some() {
            let message =
                "a warp that waits for another of its block deadlocks on AMD if the two share a wave";
            report.push(Finding::new(&RULE, file.range(flag), message));
        }
    }
}

/// The first occurrence of each variable that is both `__shared__` and `volatile`.
fn shared_flags(file: &File) -> BTreeSet<usize> {
    let statements = file
        .named("__shared__")
        .filter(|_| file.mentions("volatile"))
        .filter_map(|at| file.statement_around(at));
    statements
        .filter(|statement| statement.clone().any(|at| file.is(at, "volatile")))
        .flat_map(|statement| file.outermost(statement))
        .filter(|at| file.kind(*at) == Kind::Word && matches!(file.punct(at + 1), b';' | b',' | b'['))
        .filter_map(|at| file.first(file.text(at)))
        .collect()
}

/// The keyword of the loop that does nothing but retry the atomic function at `name` on a lock.
fn spinning_loop(file: &File, name: usize) -> Option<usize> {
    const LONGEST_BODY: usize = 48;
    let is_constant = |value: &Tokens| {
        value.len() <= 2
            && value.clone().all(|token| {
                file.kind(token) == Kind::Number
                    || !file.text(token).iter().any(u8::is_ascii_lowercase)
                    || file.is_any(token, &["true", "false"])
            })
    };
    let keyword_of = |open: usize| {
        if file.punct(open) == b'{' && !file.is(open - 1, "do") { file.before(open - 1) } else { open - 1 }
    };
    let open = file.brackets_around(name).find(|open| file.is_any(keyword_of(*open), &["while", "do"]))?;
    // A lock-free update compares with a value that it has read. A lock expects a fixed one.
    let arguments = file.call(name)?.arguments;
    let (lock, values) = arguments.split_first()?;
    if file.punct(open) == b'(' {
        // A search for a free slot changes the address between two tries.
        let body = file.after(open)..file.after(file.after(open));
        let mut changed = body.take(LONGEST_BODY).filter(|at| file.is_any(at + 1, &["=", "+=", "++"]));
        let moves_on = changed.any(|at| lock.clone().any(|part| file.text(part) == file.text(at)));
        return (is_constant(values.first()?) && !moves_on).then(|| keyword_of(open));
    }
    let body = open..file.after(open);
    let address = lock.clone().rfind(|at| file.kind(*at) == Kind::Word)?;
    let is_only_use = body.len() <= LONGEST_BODY
        && body.clone().all(|at| at == address || file.text(at) != file.text(address));
    let is_read = !matches!(file.punct(name - 1), b';' | b'{' | b'}');
    (is_only_use && is_read && values.iter().all(is_constant)).then(|| keyword_of(open))
}

/// Whether an `if` around the loop picks one thread of a wave, as `threadIdx.x == 0` does.
fn is_for_one_thread(file: &File, keyword: usize) -> bool {
    let conditions = std::iter::once(keyword)
        .chain(file.brackets_around(keyword))
        .filter_map(|at| Some(file.partner(at - 1)?..at));
    conditions.filter(|condition| file.is(condition.start - 1, "if")).any(|condition| {
        let text = file.written(condition).to_ascii_lowercase();
        let mentions = |words: &[&str]| words.iter().any(|word| text.contains(word));
        let picks_a_lane = mentions(&["lane", "leader", "%", "& 31", "&31", "0x1f"]);
        (mentions(&["thread", "tid", "rank", "idx", "index", "tx"]) || picks_a_lane)
            && mentions(&["==", "!", "leader"])
            && (!picks_a_lane || matches!(Lanes::of(file), Lanes::Native | Lanes::Waves(_)))
    })
}
