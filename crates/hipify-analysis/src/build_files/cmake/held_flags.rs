//! Variables whose flags Clang cannot take as nvcc's host compiler did.

use std::collections::{BTreeMap, BTreeSet};

use super::commands::{self, Command};
use super::tree::Tree;
use crate::build_files::host_flags;
use crate::build_files::text::Word;

/// For each such variable, the flags in it that change results. With none, it has commas between its flags.
pub(super) type HeldFlags = BTreeMap<String, BTreeSet<String>>;

pub(super) fn read(commands: &[Command]) -> HeldFlags {
    let mut held = HeldFlags::new();
    for command in commands {
        let joined = match (command.name.as_str(), command.value(0)) {
            ("string", "JOIN") if command.value(1) == "," => Some(command.value(2)),
            ("string", "REPLACE") | ("list", "JOIN") if command.value(2) == "," => Some(command.value(3)),
            ("string", "REGEX") if command.value(3) == "," => Some(command.value(4)),
            _ => None,
        };
        let Some(variable) = joined.or(command.assigned()) else { continue };
        let sources = command.values().flat_map(commands::references).filter_map(|name| held.get(name.text));
        let sources = Vec::from_iter(sources);
        let own = command.values().flat_map(|value| host_flags::risky(value.text)).map(str::to_owned);
        let flags = BTreeSet::from_iter(own.chain(sources.iter().copied().flatten().cloned()));
        let has_list =
            command.items().any(|item| !item.text.contains("$<") && host_flags::is_comma_list(item.text));
        if joined.is_some() || has_list || !sources.is_empty() || !flags.is_empty() {
            held.entry(variable.to_owned()).or_default().extend(flags);
        }
    }
    held
}

pub(super) fn are_in(word: Word, tree: &Tree) -> bool {
    host_flags::risky(word.text).next().is_some()
        || commands::references(word)
            .any(|name| tree.anywhere(|facts| facts.held_flags.contains_key(name.text)))
}

/// The commands that copy C++'s flags to `host_flags`, with those that change results kept from the kernels.
/// There are none if it has no such flag.
pub(super) fn copy_of_cpp_flags(tree: &Tree) -> Vec<String> {
    let files = tree.others.iter().map(|(_, facts)| *facts).chain([tree.own]);
    let flags = files.filter_map(|facts| facts.held_flags.get("CMAKE_CXX_FLAGS")).flatten();
    let sources = std::iter::once("CMAKE_CXX_FLAGS").chain(std::iter::repeat("host_flags"));
    (host_flags::replacements(flags.map(String::as_str)).into_iter().zip(sources))
        .map(|((flag, new), source)| format!("string(REPLACE {flag} \"{new}\" host_flags \"${{{source}}}\")"))
        .collect()
}
