#[derive(clap::Subcommand)]
pub enum Task {
    Codegen,
}

pub fn run(_: Task) -> anyhow::Result<()> {
    anyhow::bail!("not built yet in {}", crate::project_root().display())
}
