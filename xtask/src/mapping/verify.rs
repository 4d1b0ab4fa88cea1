//! Checks the tables, and the rules that read them, against the compiler and libraries of a ROCm release.

mod declarations;
mod facts;
mod probes;
mod toolchain;
mod trial;
mod words;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use toolchain::Toolchain;

#[derive(clap::Args)]
pub struct Args {
    /// ROCm's headers, such as /opt/rocm/include. HIPIFY_ROCM may name a command that runs its compiler
    include_dir: PathBuf,
    /// CUDA's headers
    #[arg(long, default_value = "/usr/local/cuda/include")]
    cuda: PathBuf,
    /// Write the probes into this folder and keep them
    #[arg(long)]
    keep: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    // The rules read the generated tables, so an edited row would go untried.
    super::codegen::ensure_fresh()?;
    let scratch = tempfile::tempdir()?;
    let folder = args.keep.as_deref().unwrap_or(scratch.path());
    let toolchain = Toolchain::new(&args.include_dir, &args.cuda, folder)?;
    let (cuda, hip) = (toolchain.cuda_declarations()?, toolchain.hip_declarations()?);

    let mut faults = words::faults(&toolchain)?;
    faults.extend(facts::faults(&toolchain, &cuda, &hip)?);
    faults.extend(trial::faults(&toolchain, &probes::units(&toolchain, &cuda)?)?);
    faults.iter().for_each(|fault| println!("{fault}"));
    ensure!(faults.is_empty(), "ROCm {} contradicts the tables in {} places", toolchain.rocm, faults.len());
    println!("ROCm {} agrees with the tables", toolchain.rocm);
    Ok(())
}
