//! Where a Makefile's `-Werror` is eased.

use super::Makefile;
use super::statements::Kind;
use crate::build_files::unchecked_calls::{self, FLAGS};
use crate::{Edit, Finding};

pub(super) fn check(file: &Makefile, findings: &mut Vec<Finding>) {
    for statement in file.statements.iter().filter(|statement| statement.kind != Kind::Condition) {
        if statement.words.iter().any(|word| word.text.contains(FLAGS[0])) {
            continue;
        }
        // In other functions the flag is a pattern or a probe, and in `NAME=-Werror` it must stay one word.
        let mut words = statement.words.clone();
        words.retain(|word| {
            let is_call = word.text.starts_with('$') && word.text.contains(' ');
            word.text.starts_with("$(if ")
                || !is_call && (word.text.starts_with('-') || !word.text.contains("=-W"))
        });
        for flag in unchecked_calls::strict_flags(&words) {
            let edit = Edit::insert(flag.end(), format!(" {}", FLAGS.join(" ")));
            findings.push(unchecked_calls::finding(flag.range(), edit));
        }
    }
}
