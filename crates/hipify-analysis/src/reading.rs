//! What is read from a source's text alone, which its facts and its analysis both start from.

use hipify_mapping::Entry;

use crate::FileKind;
use crate::preprocessor::Chains;
use crate::support::Pieces;
use crate::syntax::Source;

pub(crate) struct Reading<'a> {
    pub source: Source<'a>,
    pub chains: Chains,
    pub cuda_words: Vec<CudaWord>,
}

#[derive(Clone, Copy)]
pub(crate) struct CudaWord {
    pub first: usize,
    pub entry: Option<&'static Entry>,
}

/// A text's tokens on their way from [`crate::FileFacts::with_tokens`] to its analysis, which then need not
/// lex it again. They take about four times the text's size.
#[derive(Default)]
pub struct Tokenized(Option<Reading<'static>>);

impl<'a> Reading<'a> {
    pub fn new(text: &'a [u8], kind: FileKind) -> Self {
        let source = Source::new(text);
        Self { chains: Chains::new(&source, kind), cuda_words: cuda_words(&source), source }
    }

    pub fn set_aside(self) -> Tokenized {
        Tokenized(Some(self.with_bytes(&[])))
    }

    pub fn resume(tokenized: Tokenized, text: &'a [u8], kind: FileKind) -> Self {
        tokenized.0.map_or_else(|| Self::new(text, kind), |reading| reading.with_bytes(text))
    }

    fn with_bytes(self, bytes: &[u8]) -> Reading<'_> {
        Reading { source: self.source.with_bytes(bytes), chains: self.chains, cuda_words: self.cuda_words }
    }
}

/// The words that are, or look like, CUDA's, in the order of their first occurrences.
fn cuda_words(source: &Source) -> Vec<CudaWord> {
    let classify = |(word, first)| {
        let entry = hipify_mapping::name(word);
        (entry.is_some() || is_tracked(word, entry)).then_some(CudaWord { first, entry })
    };
    let mut words: Vec<_> = source.words().filter_map(classify).collect();
    words.sort_unstable_by_key(|word| word.first);
    words
}

/// Whether a rule would care that the project declares `word`.
pub(crate) fn is_tracked(word: &[u8], entry: Option<&Entry>) -> bool {
    entry.is_some_and(|entry| entry.hip != Some(entry.cuda) || word.starts_with(b"__"))
        || matches!(word, b"warpSize" | b"__lane_id" | b"__lanemask_lt")
        || matches!(word, [b'h', b'i', b'p', b'A'..=b'Z', ..])
        || Pieces::providing(word).is_some()
        || matches!(word, b"cub" | b"nvcuda")
        || hipify_mapping::may_be_known(word)
            && (hipify_mapping::naming_scheme(word).is_some() || hipify_mapping::family(word).is_some())
}
