use hipify_mapping::{BEHAVIOURS, Behaviour, Library};

use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::Function;
use crate::{Edit, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "const-predicate",
    severity: Severity::Info,
    summary: "A predicate that rocThrust calls as `const`",
    explanation: "Thrust calls a function object whose `operator()` is not `const`, and rocThrust's `reduce_by_key` does \
        not compile with one. The fix adds `const` if the class has no data and is in the same file. Otherwise it is \
        an error.",
    example: Example::new(
        "#include <thrust/reduce.h>\n\
         struct Same { __host__ __device__ bool operator()(int a, int b) { return a == b; } };\n\
         void sum(int* keys, int* values) { thrust::reduce_by_key(keys, keys + 8, values, keys, values, Same()); }\n",
        "#include <hip/hip_runtime.h>\n#include <thrust/reduce.h>\n\
         struct Same { __host__ __device__ bool operator()(int a, int b) const { return a == b; } };\n\
         void sum(int* keys, int* values) { thrust::reduce_by_key(keys, keys + 8, values, keys, values, Same()); }\n",
    ),
    look_alikes: &["struct Same { bool operator()(int a, int b) const { return a == b; } };\n\
        void sum(int* keys, int* values) { thrust::reduce_by_key(keys, keys + 8, values, keys, values, Same()); }\n"],
};

/// The ranges come first: two ends of the keys, the values, and two outputs.
const RANGE_ARGUMENTS: usize = 5;

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let mut mended = Vec::new();
    for row in BEHAVIOURS.of_kind(Behaviour::CallsConstPredicate, file.settings.rocm) {
        let names = file.occurrences(row.hip).filter(|name| name.is_member_of(|scope| scope == "thrust"));
        for (name, call) in names.filter_map(|name| Some((name, name.call()?))) {
            let functions =
                call.arguments().into_iter().skip(RANGE_ARGUMENTS).map(|argument| (argument, argument.ty()));
            let mut objects = functions.map(|(argument, ty)| (argument, ty.call_operators(name), ty));
            let Some((predicate, operators, ty)) = objects.find(|(_, operators, _)| !operators.is_empty())
            else {
                continue;
            };
            // With two function objects, the second sums the values.
            let is_predicate = |operator: &Function| operator.head().tokens().any(|word| word.is("bool"));
            let [operator] = operators[..] else { continue };
            if operator.is_const() || !is_predicate(&operator) || mended.contains(&operator) {
                continue;
            }
            let message = format!("rocThrust's `{}` calls its predicate as `const`", row.hip);
            let is_stateless = ty.aggregate_members(name).is_some_and(|members| members.is_empty());
            let proposal = if is_stateless && operator.name().is_in_own_file() {
                mended.push(operator);
                let edit = Edit::insert(operator.declarator().bytes().end, " const");
                Proposal::new(&RULE, operator.name().bytes(), message).rewrite([edit]).for_both_vendors()
            } else {
                Proposal::new(&RULE, predicate.bytes(), message + "; make its `operator()` so")
                    .severity(Severity::Error)
            };
            proposals.push(proposal.library(Library::Thrust));
        }
    }
}
