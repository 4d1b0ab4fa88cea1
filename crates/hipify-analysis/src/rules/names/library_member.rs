use hipify_mapping::{BEHAVIOURS, Behaviour, Library, Member};

use crate::port::names::with_note;
use crate::port::{File, groups};
use crate::proposal::Proposal;
use crate::semantic::Token;
use crate::support::Pieces;
use crate::{Edit, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "library-member",
    severity: Severity::Error,
    summary: "A member of CUB, Thrust or cooperative groups that AMD's library lacks",
    explanation: "hipCUB has CUB's public algorithms, but not the agents and helpers that they are built from. The \
        support header supplies the small helpers, such as `CurrentDevice` and `CTA_SYNC_OR`. The rest are errors that \
        say what to use instead, as are tuples longer than rocThrust's.",
    example: Example::new(
        "#include <cub/cub.cuh>\nusing Tiles = cub::ScanTileState<int>;\n",
        "#include <hipcub/hipcub.hpp>\nusing Tiles = hipcub::ScanTileState<int>;\n",
    ),
    look_alikes: &["#include <cub/cub.cuh>\nint PtxVersion();\nint version() { return PtxVersion(); }\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let has_cub = file.sees_library(Library::Cub) || file.mentions("cub") || file.mentions("hipcub");
    if has_cub {
        for (name, pieces) in Pieces::members_of("cub") {
            proposals.extend(cub_uses(file, "cub", name).into_iter().map(|token| {
                let message =
                    format!("hipCUB lacks `{name}`, or some of its forms; the support header supplies them");
                Proposal::new(&RULE, token.bytes(), message)
                    .severity(Severity::Info)
                    .library(Library::Cub)
                    .supply(pieces)
            }));
        }
    }
    let has_groups = groups::is_in_reach(file);
    for member in hipify_mapping::members(file.settings.rocm).take_while(|_| has_cub || has_groups) {
        let Some((scope, name)) = member.cuda.rsplit_once("::") else { continue };
        let uses = match scope {
            groups::NAMESPACE if has_groups => groups::uses(file, name).collect(),
            _ if has_cub && scope.starts_with("cub") => cub_uses(file, scope, name),
            _ => continue,
        };
        proposals.extend(uses.into_iter().map(|token| proposal(token, member)));
    }
    if file.mentions("thrust") {
        long_tuples(file, proposals);
    }
}

/// `scope` is CUB's namespace, or a namespace or class in it.
fn cub_uses<'f>(file: &'f File, scope: &str, name: &str) -> Vec<Token<'f>> {
    let is_scope = |path: &str| path.strip_prefix("hip").unwrap_or(path) == scope;
    let is_use = |token: &Token| token.is_code() && token.is_member_of(is_scope);
    file.occurrences(name).filter(is_use).collect()
}

fn proposal(name: Token, member: &Member) -> Proposal {
    let cuda = member.cuda;
    let library = cuda.starts_with("cub").then_some(Library::Cub);
    let is_supplied = Pieces::providing(cuda.as_bytes()).is_some();
    match member.hip.zip(name.qualifier()) {
        _ if is_supplied => {
            let message = with_note(format!("`{cuda}` says something else on AMD"), Some(member.advice));
            Proposal::new(&RULE, name.bytes(), message).severity(Severity::Warning)
        }
        // It has moved to the namespace around its own.
        Some((hip, inner)) => Proposal::new(&RULE, name.bytes(), format!("`{cuda}` is `{hip}` in this ROCm"))
            .severity(Severity::Info)
            .rewrite([Edit::delete(inner.bytes().start..name.bytes().start)]),
        None => Proposal::new(
            &RULE,
            name.bytes(),
            with_note(format!("ROCm has no `{cuda}`"), Some(member.advice)),
        ),
    }
    .library(library)
}

fn long_tuples(file: &File, proposals: &mut Vec<Proposal>) {
    for limit in BEHAVIOURS.of_kind(Behaviour::MostElements, file.settings.rocm) {
        let most = limit.value.and_then(|most| most.parse().ok()).unwrap_or(usize::MAX);
        for name in file
            .occurrences(limit.hip)
            .filter(|name| name.qualifier().is_some_and(|scope| scope.is("thrust")))
        {
            let count = name
                .template_arguments()
                .map(|(types, _)| types.len())
                .or_else(|| Some(name.call()?.arguments().len()));
            if count.is_some_and(|count| count > most) {
                let message =
                    format!("rocThrust's tuples have at most {most} elements; nest them, or use a struct");
                proposals.push(Proposal::new(&RULE, name.bytes(), message).library(Library::Thrust));
            }
        }
    }
}
