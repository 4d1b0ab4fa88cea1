//! CUDA's libraries as modules of pkg-config, which ROCm does not have.

use super::text::Word;
use super::toolkit_path::DEFAULT_ROOT as ROCM;
use super::{PLATFORM_MACRO, library, unsupported};
use crate::Finding;

/// `words` are those of a command that may run pkg-config.
pub(super) fn check_command(words: &[Word], is_conditional: bool, findings: &mut Vec<Finding>) {
    let is_program =
        |word: &Word| ["pkg-config", "pkgconf", "PKG_CONFIG"].iter().any(|name| word.text.contains(name));
    if let Some(program) = words.iter().position(is_program) {
        check(words[program + 1..].iter().copied(), is_conditional, findings);
    }
}

/// `modules` may have a version, as `cudart-12.2` and `cuda>=11` do.
pub(super) fn check<'a>(
    modules: impl Iterator<Item = Word<'a>>,
    is_conditional: bool,
    findings: &mut Vec<Finding>,
) {
    for module in modules {
        let mut parts = module.unquoted().text.splitn(2, ['-', '<', '>', '=', '`', ')']);
        let name = parts.next().unwrap_or_default();
        let is_other = parts.next().is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        let Some(linked) = library::named(name).filter(|_| !is_other) else { continue };
        let advice = linked.hip.map_or(linked.advice.to_owned(), |hip| {
            format!(
                "In place of asking pkg-config, compile with `-I{ROCM}/include -D{PLATFORM_MACRO}` and link with \
                 `-L{ROCM}/lib -l{hip}`."
            )
        });
        findings.push(unsupported::finding(module.range(), &format!("{name}.pc"), &advice, is_conditional));
    }
}
