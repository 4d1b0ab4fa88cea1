//! Where the text of variables flows. Every assignment counts, whatever its condition.

use rustc_hash::{FxHashMap, FxHashSet};

use super::statements::{Kind, Statement};
use super::words::references;
use crate::build_files::text::Word;

pub(super) type Names<'a> = FxHashSet<&'a str>;

pub(super) struct Variables<'a> {
    values: FxHashMap<&'a str, Vec<Word<'a>>>,
    /// For each variable, the words that name it, with the variables that they are assigned to.
    readers: FxHashMap<&'a str, Vec<(&'a str, &'a str)>>,
}

/// The variables that expand to some kind of word.
pub(super) struct Holders<'a, F> {
    pub names: Names<'a>,
    is_wanted: F,
}

impl<'a> Variables<'a> {
    pub fn new(statements: &[Statement<'a>]) -> Self {
        let mut variables = Self { values: FxHashMap::default(), readers: FxHashMap::default() };
        for statement in statements {
            let Kind::Assignment(name) = statement.kind else { continue };
            variables.values.entry(name).or_default().extend(&statement.words);
            for word in &statement.words {
                references(word.text)
                    .for_each(|read| variables.readers.entry(read).or_default().push((name, word.text)));
            }
        }
        variables
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.values.keys().copied()
    }

    /// The words of all its assignments, or `None` if there are none.
    pub fn value(&self, name: &str) -> Option<&[Word<'a>]> {
        self.values.get(name).map(Vec::as_slice)
    }

    /// `names`, and every variable that they expand.
    pub fn expanded_by(&self, names: impl IntoIterator<Item = &'a str>) -> Names<'a> {
        closure(names, |name| {
            self.value(name).unwrap_or_default().iter().flat_map(|word| references(word.text))
        })
    }

    /// The words of every variable that `text` expands, at any depth.
    pub fn words_behind(&self, text: &str) -> Vec<Word<'a>> {
        let known = references(text).filter_map(|name| Some(*self.values.get_key_value(name)?.0));
        self.expanded_by(known).into_iter().filter_map(|name| self.value(name)).flatten().copied().collect()
    }

    /// `is_wanted` judges a word by its own text, or gives `None` to leave that to the variables in it.
    /// `known` hold such a word even if nothing assigns them.
    pub fn holders<F: Fn(&str) -> Option<bool>>(
        &self,
        known: impl IntoIterator<Item = &'a str>,
        is_wanted: F,
    ) -> Holders<'a, F> {
        let holds = |words: &[Word]| words.iter().any(|word| is_wanted(word.text) == Some(true));
        let direct = self.values.iter().filter(|(_, words)| holds(words)).map(|(name, _)| *name);
        let names = closure(direct.chain(known), |name| {
            let readers = self.readers.get(name).into_iter().flatten();
            readers.filter(|(_, word)| is_wanted(word).is_none()).map(|(reader, _)| *reader)
        });
        Holders { names, is_wanted }
    }
}

impl<F: Fn(&str) -> Option<bool>> Holders<'_, F> {
    pub fn holds(&self, word: &str) -> bool {
        (self.is_wanted)(word).unwrap_or_else(|| references(word).any(|name| self.names.contains(name)))
    }

    pub fn any(&self, words: &[Word]) -> bool {
        words.iter().any(|word| self.holds(word.text))
    }
}

fn closure<'a, I: Iterator<Item = &'a str>>(
    from: impl IntoIterator<Item = &'a str>,
    next: impl Fn(&'a str) -> I,
) -> Names<'a> {
    let (mut reached, mut pending) = (Names::default(), Vec::from_iter(from));
    while let Some(name) = pending.pop() {
        if reached.insert(name) {
            pending.extend(next(name));
        }
    }
    reached
}
