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
    let undone =
        if args.force { hipify_workspace::force_undo(&root) } else { hipify_workspace::undo(&root) }?;
    let paths = Paths::new(&root);
    summary::report_notes(&undone.notes, &paths, "written");
    let status = summary::report_problems(&undone.kept, &paths, "not restored");
    let mut text = format!("Restored {} in {}.\n", count(undone.restored.len(), "file"), root.display());
    if !undone.kept.is_empty() {
        text += &format!(
            "  Left {} alone. Another `undo` tries them again; `undo --force` also restores edited ones, \
             and keeps the edits in NAME.bak.\n",
            count(undone.kept.len(), "file")
        );
    } else if undone.remaining > 0 {
        text += &format!("  {} can be undone too.\n", count(undone.remaining, "earlier conversion"));
    }
    terminal::print_text(&text)?;
    Ok(status)
}
