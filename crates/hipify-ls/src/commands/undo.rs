//! `hipify-ls undo`.

use crate::args::Undo;
use crate::paths::Paths;
use crate::summary::{self, count};
use crate::{Status, terminal};

pub fn run(args: &Undo) -> anyhow::Result<Status> {
    let root = hipify_workspace::undo_root(&args.path)?;
    if args.forget {
        hipify_workspace::forget_undo(&root)?;
        terminal::print_text(&format!("Dropped the record of the last conversion in {}.\n", root.display()))?;
        return Ok(Status::Done);
    }
    let undone = hipify_workspace::undo(&root)?;
    let status = summary::report_problems(&undone.kept, &Paths::new(&root), "not restored");
    let mut text = format!("Restored {} in {}.\n", count(undone.restored.len(), "file"), root.display());
    if !undone.kept.is_empty() {
        text += &format!(
            "  Left {} alone. Another `undo` tries them again; `undo --forget` gives up on them.\n",
            count(undone.kept.len(), "file")
        );
    } else if undone.remaining > 0 {
        text += &format!("  {} can be undone too.\n", count(undone.remaining, "earlier conversion"));
    }
    terminal::print_text(&text)?;
    Ok(status)
}
