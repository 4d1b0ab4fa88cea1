//! Text and settings go in; findings with fixes come out. Knows nothing of files, async or LSP.
//!
//! Each of these folders uses only those before it: `syntax`, `preprocessor`, `index`, `semantic`, `port`, `fixes`,
//! `rules` and `render`. `build_files` and `unconverted` stand apart, on `index` alone.

mod analysis;
mod buffer;
mod build_files;
mod edit;
mod file_kind;
mod finding;
mod fixes;
mod index;
mod port;
mod preprocessor;
mod project;
mod proposal;
mod render;
mod requirements;
mod resolver;
mod rule;
mod rules;
mod semantic;
mod settings;
pub mod support;
mod suppression;
mod syntax;
mod unconverted;

pub use analysis::{Analysis, Change, Input, MAX_FILE_BYTES, Refusal, analyze, analyze_tokenized};
pub use buffer::Buffer;
use edit::Rank;
pub use edit::{Edit, apply, line_end};
pub use file_kind::FileKind;
pub use finding::{Construct, Finding, Fix, Related, Severity};
pub use index::{Layout, SupportPlace, Tokenized};
pub use project::{FileFacts, Project};
pub use render::CompatHeader;
pub use requirements::{Requirement, requirements};
pub use rule::{Example, Rule};
pub use settings::{Mode, Settings, Style, Warp};
pub use suppression::suppression;
pub use syntax::ParseCounts;
pub use unconverted::submodules;
