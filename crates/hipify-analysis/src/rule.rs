//! A rule's description: the one text behind `explain`, hover, SARIF and the rules page.

use crate::{Settings, Severity};

#[derive(Debug)]
pub struct Rule {
    /// Stable; users write it in `hipify.toml` and in comments.
    pub code: &'static str,
    /// The usual severity; a finding may have another.
    pub severity: Severity,
    /// One line, without a full stop.
    pub summary: &'static str,
    /// Markdown: why this matters, and what to do.
    pub explanation: &'static str,
    pub example: Example,
    /// Inputs that resemble the example and must stay silent.
    pub look_alikes: &'static [&'static str],
}

/// Runs as a test, for ROCm 6.4: `before` gets a finding of the rule and converts to `after`.
#[derive(Debug)]
pub struct Example {
    pub file: &'static str,
    pub configure: fn(&mut Settings),
    pub before: &'static str,
    /// Empty when the conversion changes nothing.
    pub after: &'static str,
}

impl Example {
    pub(crate) const fn new(before: &'static str, after: &'static str) -> Self {
        Self { file: "example.cu", configure: |_| {}, before, after }
    }

    pub(crate) const fn in_file(self, file: &'static str) -> Self {
        Self { file, ..self }
    }

    pub(crate) const fn with(self, configure: fn(&mut Settings)) -> Self {
        Self { configure, ..self }
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}

impl Rule {
    /// Every rule, sorted by code.
    pub fn all() -> Vec<&'static Rule> {
        let mut rules: Vec<_> = Self::unsorted().collect();
        rules.sort_by_key(|rule| rule.code);
        rules
    }

    pub fn with_code(code: &str) -> Option<&'static Rule> {
        Self::unsorted().find(|rule| rule.code == code)
    }

    fn unsorted() -> impl Iterator<Item = &'static Rule> {
        crate::rules::all()
            .chain(crate::build_files::RULES.iter().copied())
            .chain(crate::unconverted::RULES.iter().copied())
            .chain([&crate::support::upkeep::STALE, &crate::support::upkeep::EDITED])
            .chain([&crate::suppression::RULE, &crate::render::needs_edit::RULE])
    }
}
