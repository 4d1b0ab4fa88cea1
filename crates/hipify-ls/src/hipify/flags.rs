//! The flags of hipify-perl and hipify-clang.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use hipify_workspace::{Arch, Config, ModeSetting, Release, StyleSetting};

/// Whose defaults apply.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Perl,
    Clang,
    /// `hipify-ls hipify`: output as hipify-perl does, statistics as hipify-clang does.
    Own,
}

/// Turns a call through a link into a call of the subcommand, and its `-flag` into `--flag`.
pub fn normalise(mut args: Vec<OsString>) -> (Dialect, Vec<OsString>) {
    let program = args.first().and_then(|program| Path::new(program).file_name()?.to_str());
    let dialect = match program.unwrap_or_default() {
        name if name.starts_with("hipify-perl") => Dialect::Perl,
        name if name.starts_with("hipify-clang") => Dialect::Clang,
        _ => Dialect::Own,
    };
    if dialect != Dialect::Own {
        args.splice(..1, ["hipify-ls".into(), "hipify".into()]);
    }
    if args.get(1).is_some_and(|task| task == "hipify") {
        for arg in args[2..].iter_mut().take_while(|arg| *arg != "--") {
            if let [b'-', first, second, ..] = arg.as_encoded_bytes()
                && !matches!(first, b'-' | b'I' | b'D')
                && *second != b'='
            {
                *arg = ["-".as_ref(), arg.as_os_str()].into_iter().collect();
            }
        }
    }
    (dialect, args)
}

#[derive(clap::Args)]
#[command(infer_long_args = true, args_override_self = true)]
#[command(after_help = "Every flag takes one dash or two. Compiler options are accepted and not needed.")]
pub struct Flags {
    /// The files to convert, whatever their extensions
    #[arg(value_name = "FILE", required_unless_present = "version")]
    pub files: Vec<PathBuf>,
    /// Write the one converted file here
    #[arg(short, alias = "o", value_name = "FILE", conflicts_with_all = ["inplace", "no_output", "examine"])]
    pub output: Option<PathBuf>,
    /// Write FILE.hip into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "inplace")]
    pub o_dir: Option<PathBuf>,
    /// Rewrite each file, and keep its first form as FILE.prehip
    #[arg(long, conflicts_with_all = ["no_output", "examine"])]
    pub inplace: bool,
    /// Keep no FILE.prehip
    #[arg(long)]
    pub no_backup: bool,
    /// Write no converted code
    #[arg(long)]
    no_output: bool,
    /// Both -no-output and -print-stats
    #[arg(long)]
    examine: bool,
    /// Print statistics on standard error
    #[arg(long)]
    print_stats: bool,
    /// Write statistics to FILE.csv, or to sum_stat.csv for several files
    #[arg(long)]
    pub print_stats_csv: bool,
    /// Write the CSV statistics here
    #[arg(long, value_name = "FILE")]
    pub o_stats: Option<PathBuf>,
    /// Prefer rocBLAS and its kin to the hip* libraries
    #[arg(long)]
    roc: bool,
    /// Rename cuDNN to MIOpen
    #[arg(long)]
    miopen: bool,
    /// No effect: what the target ROCm has is always converted
    #[arg(long)]
    experimental: bool,
    /// Keep <<<>>> launches
    #[arg(long)]
    cuda_kernel_execution_syntax: bool,
    /// Write launches as hipLaunchKernelGGL; wins over -cuda-kernel-execution-syntax
    #[arg(long)]
    hip_kernel_execution_syntax: bool,
    /// Pass over the files that lie directly in these folders
    #[arg(long, value_name = "DIR,...", value_delimiter = ',', value_parser = clap::value_parser!(OsString))]
    pub exclude_dirs: Vec<OsString>,
    /// Pass over these files
    #[arg(long, value_name = "FILE,...", value_delimiter = ',', value_parser = clap::value_parser!(OsString))]
    pub exclude_files: Vec<OsString>,
    /// Give no warning on these names
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    pub whitelist: Vec<String>,
    /// Print no warnings
    #[arg(long)]
    pub quiet_warnings: bool,
    /// The ROCm release to port to
    #[arg(long, value_name = "X.Y")]
    rocm: Option<Release>,
    /// A GPU to port to; repeatable
    #[arg(long, value_name = "gfxNNN", value_delimiter = ',')]
    arch: Vec<Arch>,
    /// Look here for the project's own headers, whose names are left alone
    #[arg(short = 'I', alias = "I", value_name = "DIR")]
    includes: Vec<PathBuf>,
    /// Print the HIP version that the output is for
    #[arg(long, alias = "versions")]
    pub version: bool,
    /// Ignored, apart from -I
    #[arg(last = true, value_name = "COMPILER OPTIONS")]
    compiler_options: Vec<OsString>,

    #[arg(hide = true, short = 'D', short_alias = 'p', long = "cuda-path", allow_hyphen_values = true)]
    #[arg(aliases = ["D", "p", "cuda-gpu-arch", "clang-resource-directory", "extra-arg", "extra-arg-before", "temp-dir"])]
    unneeded_options: Vec<OsString>,
    #[arg(hide = true, short = 'v', long = "amap")]
    #[arg(aliases = ["v", "save-temps", "default-preprocessor", "skip-excluded-preprocessor-conditional-blocks"])]
    #[arg(aliases = ["no-undocumented-features", "no-warnings-on-undocumented-features"])]
    unneeded_switches: bool,
}

impl Flags {
    pub fn writes_code(&self) -> bool {
        !self.no_output && !self.examine
    }

    pub fn prints_stats(&self) -> bool {
        self.print_stats || self.examine
    }

    pub fn overrides(&self) -> Config {
        let keep = self.cuda_kernel_execution_syntax.then_some(StyleSetting::Keep);
        Config {
            rocm: self.rocm,
            arch: self.arch.clone(),
            style: self.hip_kernel_execution_syntax.then_some(StyleSetting::LaunchMacro).or(keep),
            roc: self.roc.then_some(true),
            miopen: (self.miopen || self.roc).then_some(true),
            mode: Some(ModeSetting::Convert),
            rename_files: Some(false),
            ..Config::default()
        }
    }

    /// The folders of `-I`, before and after `--`.
    pub fn include_folders(&self) -> Vec<PathBuf> {
        let mut folders = self.includes.clone();
        let mut options = self.compiler_options.iter();
        while let Some(option) = options.next() {
            match option.to_str().and_then(|option| option.strip_prefix("-I")) {
                Some("") => folders.extend(options.next().map(PathBuf::from)),
                folder => folders.extend(folder.map(PathBuf::from)),
            }
        }
        folders
    }
}
