use std::ops::Range;

use hipify_mapping::build::{self, Flag, FlagAction};

use super::text::{self, Dialect, Word};
use super::{host_flags, mpi, unsupported};
use crate::{Edit, Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "build-flag",
    severity: Severity::Info,
    summary: "A flag of nvcc's that Clang spells differently, or does not need",
    explanation: "HIP is compiled by Clang, which takes host flags directly and refuses most of nvcc's own. It even \
        misreads some: `-lineinfo` as a library, `-use_fast_math` as a symbol. `--use_fast_math` becomes the three \
        flags that do the same on the GPU, not `-ffast-math`, which would also change host code and make \
        infinities undefined. A flag that other tools share, such as `-G`, is converted only where it reaches nvcc.",
    example: Example::new(
        "NVCCFLAGS = -O3 -Xcompiler -Wall,-fPIC --extended-lambda -lineinfo\n",
        "NVCCFLAGS = -O3 -Wall -fPIC -gline-tables-only\n",
    )
    .in_file("Makefile"),
    look_alikes: &[
        "# NVCCFLAGS = --use_fast_math\nhelp:\n\t@echo add --use_fast_math for nvcc\n",
        "cuda-build:\n\tcmake -G Ninja .. && tar -x cu -t 4\n",
    ],
};

/// A flag of nvcc's with its value, which is in the same word after `=`, or in the next.
pub(super) struct Use<'a> {
    pub flag: &'static Flag,
    pub word: Word<'a>,
    pub value: Option<Word<'a>>,
}

impl<'a> Use<'a> {
    pub fn range(&self) -> Range<usize> {
        self.word.start..self.value.unwrap_or(self.word).end()
    }

    pub fn separate_value(&self) -> Option<Word<'a>> {
        self.value.filter(|value| value.start > self.word.end())
    }

    /// Puts `flags` in the place of this one; none removes it.
    pub fn replace(&self, flags: &str, dialect: &impl Dialect) -> Vec<Edit> {
        match (flags, self.separate_value()) {
            ("", None) => vec![dialect.remove(self.word)],
            ("", Some(value)) => dialect.remove_with_value(self.word, value),
            (_, value) => {
                let flags =
                    Edit::replace(self.word.range(), flags.replace(' ', dialect.separator(self.word)));
                std::iter::once(flags).chain(value.map(|value| dialect.remove(value))).collect()
            }
        }
    }
}

/// The flags among `words`. Those that other tools share count only if the words reach nvcc.
pub(super) fn uses<'a>(words: &[Word<'a>], reaches_nvcc: bool) -> Vec<Use<'a>> {
    let mut uses = Vec::new();
    let mut words = words.iter().copied().peekable();
    while let Some(word) = words.next() {
        if !word.text.starts_with('-') {
            continue;
        }
        let equals = word.text.find('=');
        let next = words.peek().copied().filter(|next| !next.text.starts_with('='));
        let value = equals.map(|at| word.from(at + 1)).or(next).filter(|value| !value.text.is_empty());
        let fits = |flag: &&Flag| match flag.value {
            _ if flag.shared && !reaches_nvcc => false,
            None => equals.is_none(),
            // Apple's compilers have `-arch` too.
            Some(_) if flag.nvcc == "-arch" && equals.is_none() => {
                value.is_some_and(|value| names_nvidia_gpus(value) || value.text.starts_with(flag.nvcc))
            }
            Some(wanted) => value.is_some_and(|value| wanted == "*" || wanted == value.unquoted().text),
        };
        let Some(flag) = build::flags(&word.text[..equals.unwrap_or(word.text.len())]).iter().find(fits)
        else {
            continue;
        };
        words.next_if(|_| flag.value.is_some() && equals.is_none());
        uses.push(Use { flag, word, value: flag.value.and(value) });
    }
    uses
}

fn is_nvccs_own(word: Word) -> bool {
    let is_own =
        |flag: &Flag| !flag.shared && matches!(flag.action, FlagAction::Host | FlagAction::Architecture);
    word.text.split([',', '=']).flat_map(build::flags).any(is_own)
}

fn names_nvidia_gpus(value: Word) -> bool {
    matches!(value.text, "native" | "all" | "all-major")
        || matches!(value.text, "$(ARCH)" | "${ARCH}")
        || text::mentions(value.text, &["sm", "compute", "cuda", "gpu", "nv"])
}

/// Architectures are left to each language's own rule.
pub(super) fn check(uses: &[Use], dialect: &impl Dialect, findings: &mut Vec<Finding>) {
    for used in uses {
        let Flag { nvcc, note, .. } = used.flag;
        let value = used.value.unwrap_or(used.word);
        let (message, edits) = match used.flag.action {
            // `-std c++17` needs its `=`, and `-std=c++17` nothing.
            FlagAction::Replace(flags) if flags.replace("{}", value.text) == used.word.text => continue,
            FlagAction::Replace(flags) => (
                format!("`{nvcc}` is `{}` for Clang", flags.replace("{}", value.text)),
                replace(used, flags, dialect),
            ),
            FlagAction::Drop if mpi::is_chosen_by(used, dialect) => {
                findings.push(mpi::finding(used.range(), nvcc, dialect.is_conditional()));
                continue;
            }
            FlagAction::Drop => (format!("`{nvcc}` is not needed for HIP"), used.replace("", dialect)),
            FlagAction::Host if value.unquoted().text.starts_with(',') || is_nvccs_own(value) => {
                let advice = "What follows it is no flag of a host compiler.";
                findings.push(unsupported::finding(used.range(), nvcc, advice, dialect.is_conditional()));
                continue;
            }
            FlagAction::Host if !value.unquoted().text.starts_with('/') => {
                let Some(edits) = host_flags::unwrap(used, value, dialect) else {
                    findings.push(host_flags::by_hand(used.range(), nvcc, dialect));
                    continue;
                };
                (format!("Clang takes host flags without `{nvcc}`"), edits)
            }
            FlagAction::Host => {
                let advice = "These are flags of Microsoft's compiler; give Clang its own.";
                findings.push(unsupported::finding(used.range(), nvcc, advice, dialect.is_conditional()));
                continue;
            }
            // Clang has `-Xlinker` too, but only for one separate word.
            FlagAction::Linker if used.word.text == "-Xlinker" && !value.text.contains(',') => continue,
            FlagAction::Linker => (format!("`{nvcc}` is `-Wl,` for Clang"), replace(used, "-Wl,{}", dialect)),
            FlagAction::Unsupported => {
                let advice = note.unwrap_or_default();
                findings.push(unsupported::finding(used.range(), nvcc, advice, dialect.is_conditional()));
                continue;
            }
            FlagAction::Architecture => continue,
        };
        let message = note.map_or(message.clone(), |note| format!("{message}. {note}"));
        findings.push(Finding::new(&RULE, used.range(), message).edits(edits));
    }
}

/// The value's own bytes stay where they are.
pub(super) fn replace(used: &Use, flags: &str, dialect: &impl Dialect) -> Vec<Edit> {
    let (Some(prefix), Some(value)) = (flags.strip_suffix("{}"), used.value) else {
        return used.replace(flags, dialect);
    };
    let prefix = prefix.replace(' ', dialect.separator(used.word));
    match used.separate_value() {
        Some(_) => vec![dialect.remove(used.word), Edit::insert(value.start, prefix)],
        None => vec![Edit::replace(used.word.start..value.start, prefix)],
    }
}
