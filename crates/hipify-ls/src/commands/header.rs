//! `hipify-ls header`.

use hipify_workspace::{Config, ModeSetting, Workspace};

use crate::args::Header;
use crate::paths::Paths;
use crate::summary::{self, count};
use crate::terminal::Progress;
use crate::{Status, terminal};

pub fn run(args: &Header) -> anyhow::Result<Status> {
    let overrides = Config { mode: Some(ModeSetting::Header), ..args.input.overrides() };
    let mut workspace = Workspace::of_paths(&args.input.paths, overrides)?;
    let folder = workspace.reserve_output(&args.out_dir)?;
    let (snapshot, paths) = super::read(&workspace)?;
    let plan = snapshot.plan_headers(&folder, &Progress::new())?;
    if summary::report_problems(&plan.problems, &paths, "not read") == Status::Failure {
        anyhow::bail!(
            "the headers would lack the names of those files, so none was written; `exclude` leaves files out"
        );
    }
    let (paths, shown, target) = (Paths::new(&folder), args.out_dir.display(), workspace.target());
    let outdated: Vec<_> = plan.outdated().collect();
    if outdated.is_empty() {
        terminal::print_text(&format!("The headers in {shown} are up to date for {target}.\n"))?;
        return Ok(Status::Done);
    }
    if args.check {
        let rows: String =
            outdated.iter().map(|path| format!("  {}\n", paths.shown(path).display())).collect();
        terminal::print_text(&format!(
            "Out of date for {target}; run this again without `--check`:\n{rows}"
        ))?;
        return Ok(Status::Findings);
    }
    let outcome = plan.write()?;
    let status = summary::report_problems(&outcome.failed, &paths, "not written");
    terminal::print_text(&format!(
        "Updated {} in {shown} for {target}.\n  Put that folder on the include path of AMD builds only.\n  \
         With `mode = \"header\"` in hipify.toml, `hipify-ls check` lists what headers cannot make right.\n",
        count(outcome.written.len(), "header"),
    ))?;
    Ok(status)
}
