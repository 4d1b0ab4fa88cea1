//! Host flags that a variable holds. The host compiler may read it too, so it is changed where nvcc got it.

use super::variables::Variables;
use super::{Shell, words};
use crate::build_files::text::Word;
use crate::build_files::{flag, host_flags};
use crate::{Edit, Finding};

/// Puts Make's functions around `word`, to do what nvcc did with its text.
pub(super) fn unwrap(word: Word, variables: &Variables) -> Option<Vec<Edit>> {
    let held = variables.words_behind(word.text);
    let is_quoted = |word: &&Word| word.unquoted() != **word && word.text.contains(' ');
    let plain = || held.iter().flat_map(|word| words::split(word.unquoted())).map(|word| word.text);
    let with_commas = || plain().filter(|text| words::find_outside_references(text, b",").is_some());
    let has_list = with_commas().any(host_flags::is_comma_list);
    let needs_commas =
        !with_commas().all(host_flags::is_comma_list) || plain().any(|text| text == "-Xlinker");
    let has_escapes = plain().any(|text| text.contains("\\,"));
    if has_list && (needs_commas || has_escapes) {
        return None;
    }

    let mut calls = Vec::new();
    for quote in ['"', '\''] {
        if held.iter().any(|word| word.text.starts_with(quote) && (has_list || is_quoted(&word))) {
            if plain().any(|text| text.contains(quote)) {
                return None;
            }
            calls.push(format!("$(subst {quote},,"));
        }
    }
    // A bare comma would end the argument.
    calls.extend(has_list.then(|| "$(subst $(strip ,), ,".to_owned()));
    calls.extend(has_escapes.then(|| "$(subst \\$(strip ,),$(strip ,),".to_owned()));
    let texts = held.iter().map(|word| word.text).chain([word.text]);
    let replacements = host_flags::replacements(texts.flat_map(host_flags::risky));
    calls.extend(replacements.iter().map(|(flag, new)| format!("$(patsubst {flag},{new},")));
    if calls.is_empty() {
        return Some(Vec::new());
    }
    calls.reverse();
    Some(vec![Edit::insert(word.start, calls.concat()), Edit::insert(word.end(), ")".repeat(calls.len()))])
}

/// `$(addprefix -Xcompiler ,$(CFLAGS))` needs no prefix.
pub(super) fn without_prefix(call: &words::Call, shell: &Shell) -> Option<Finding> {
    let [prefix, list] = call.arguments[..] else { return None };
    let flag = prefix.text.trim().trim_end_matches('=');
    let is_host =
        hipify_mapping::build::flags(flag).first()?.action == hipify_mapping::build::FlagAction::Host;
    if call.function != "addprefix" || !is_host {
        return None;
    }
    let edits: Option<Vec<_>> =
        words::split(list).into_iter().map(|word| host_flags::convert(word, shell)).collect();
    let Some(edits) = edits else { return Some(host_flags::by_hand(prefix.range(), flag, shell)) };
    let call = [Edit::delete(call.whole.start..list.start), Edit::delete(list.end()..call.whole.end())];
    let message = format!("Clang takes host flags without `{flag}`");
    Some(Finding::new(&flag::RULE, prefix.range(), message).edits(edits.into_iter().flatten().chain(call)))
}
