//! Text and settings go in; findings with fixes come out. Knows nothing of files, async or LSP.
//!
//! `syntax` and `preprocessor` read one file, `project` adds what other files declare, and a rule in
//! `rules` or `build_files` sees both through `context`.

mod analysis;
mod buffer;
mod build_files;
mod compat_header;
mod context;
mod edit;
mod file_kind;
mod finding;
mod preprocessor;
mod project;
mod reading;
mod rule;
mod rules;
mod settings;
pub mod support;
mod suppression;
mod syntax;

pub use analysis::{Analysis, Change, Input, MAX_FILE_BYTES, Refusal, analyze, analyze_tokenized};
pub use buffer::Buffer;
pub use compat_header::CompatHeader;
pub use edit::{Edit, apply, line_end};
pub use file_kind::FileKind;
pub use finding::{Finding, Fix, Related, Severity};
pub use project::{FileFacts, Project};
pub use reading::Tokenized;
pub use rule::{Example, Rule};
pub use settings::{Mode, Settings, Style, Warp};
pub use suppression::suppression;
pub use syntax::ParseCounts;
