use crate::context::{File, Report};
use crate::syntax::Kind;
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "spin-lock",
    severity: Severity::Warning,
    summary: "A lock that each thread spins on",
    explanation: "The lanes of an AMD wave do not advance independently. The lane that gets the lock waits for the others \
        to leave the loop, and they wait for it to release the lock. Let one lane take the lock, or do the guarded work \
        and the release inside the loop.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n__device__ void lock(int* mutex) { while (atomicCAS(mutex, 0, 1) != 0) {} }\n",
        "",
    ),
    look_alikes: &[
        "__device__ void lock(int* mutex) { if (threadIdx.x == 0) { while (atomicCAS(mutex, 0, 1) != 0); } }\n",
        "__device__ void bump(int* v) { int old = *v; while (atomicCAS(v, old, old + 1) != old) old = *v; }\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    for at in ["atomicCAS", "atomicExch"].iter().flat_map(|name| file.uses(name)) {
        let mut conditions = file.brackets_around(at).take_while(|open| file.punct(*open) == b'(');
        let Some(condition) = conditions.find(|open| file.is(open - 1, "while")) else { continue };
        let is_constant = |token: usize| {
            file.kind(token) == Kind::Number
                || !file.text(token).iter().any(u8::is_ascii_lowercase)
                || file.is_any(token, &["true", "false"])
        };
        // A lock-free update compares with a value that it has read. A lock expects a fixed one.
        let is_lock = file.call(at).is_some_and(|call| {
            call.arguments
                .get(1)
                .is_some_and(|expected| expected.clone().all(is_constant) && (expected.len() <= 2))
        });
        if is_lock && !is_for_one_thread(file, condition - 1) {
            report.push(Finding::new(
                &RULE,
                file.range(at),
                "lanes of one wave that spin on the same lock deadlock on AMD",
            ));
        }
    }
}

/// Whether an `if` around the loop picks one thread, as `threadIdx.x == 0` and `!lane` do.
fn is_for_one_thread(file: &File, keyword: usize) -> bool {
    let conditions = std::iter::once(keyword)
        .chain(file.brackets_around(keyword))
        .filter_map(|at| Some(file.partner(at - 1)?..at));
    conditions.filter(|condition| file.is(condition.start - 1, "if")).any(|condition| {
        let text = file.written(condition).to_ascii_lowercase();
        ["thread", "lane", "tid", "leader", "rank"].iter().any(|word| text.contains(word))
            && (text.contains("==") || text.contains('!') || text.contains("leader"))
    })
}
