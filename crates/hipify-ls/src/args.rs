//! The arguments. Their doc comments are the help text.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use hipify_analysis::Severity;
use hipify_workspace::{Arch, Config, Release, StyleSetting, WarpSetting};

/// Ports CUDA to AMD's HIP. Needs no CUDA toolkit, no ROCm and no compile database.
#[derive(Parser)]
#[command(name = "hipify-ls", version)]
#[command(after_help = "Exit status: 0 done, 1 a check found something, 2 failure.")]
pub struct Cli {
    #[command(subcommand)]
    pub task: Task,
}

#[derive(Subcommand)]
pub enum Task {
    /// List what a port needs, changing nothing
    Check(Check),
    /// Convert to HIP; shows a diff unless told where to write
    Convert(Convert),
    /// Take back the last conversion
    Undo(Undo),
    /// Describe a CUDA name or a rule, or list the rules
    Explain(Explain),
    /// Generate headers that build unchanged CUDA sources for AMD
    Header(Header),
    /// Write an HTML page on how hard the port is, and where to start
    Report(Report),
    /// Convert single files, with the flags of hipify-perl and hipify-clang
    Hipify(Box<crate::hipify::flags::Flags>),
    /// Run the language server
    Serve {
        /// Talk on standard input and output, as it always does
        #[arg(long)]
        stdio: bool,
    },
    /// Print a file for packaging
    #[command(subcommand, hide = true)]
    Generate(Generate),
}

#[derive(Args)]
pub struct Check {
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub format: Format,
    /// Exit with 1 on a finding of this severity or above
    #[arg(long, value_enum, value_name = "SEVERITY", default_value_t = Threshold::Warning)]
    pub fail_on: Threshold,
    /// Also list what converts automatically, as json and sarif always do
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
pub struct Convert {
    /// Rewrite the files; `hipify-ls undo` takes it back
    #[arg(long, conflicts_with = "out_dir")]
    pub in_place: bool,
    /// Write a converted copy of the source and build files
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub out_dir: Option<PathBuf>,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
pub struct Undo {
    /// A folder in or above the converted project
    #[arg(default_value = ".")]
    pub path: PathBuf,
    /// Also restore the files that were edited since, keeping their text in NAME.bak
    #[arg(long, conflicts_with = "forget")]
    pub force: bool,
    /// Drop the record of the last conversion with its copies of the old text, and change no file
    #[arg(long)]
    pub forget: bool,
}

#[derive(Args)]
pub struct Explain {
    /// A CUDA name, a CUDA header or a rule's code
    #[arg(value_name = "NAME|RULE")]
    pub subject: Option<String>,
    /// The ROCm release to port to
    #[arg(long, value_name = "X.Y")]
    pub rocm: Option<Release>,
}

#[derive(Args)]
pub struct Header {
    /// Where the headers go; put it on the include path of AMD builds
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub out_dir: PathBuf,
    /// Write nothing, and exit with 1 if the headers are out of date
    #[arg(long)]
    pub check: bool,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
pub struct Report {
    /// The page to write, or - for standard output
    #[arg(short, long, value_name = "FILE.html", default_value = "hipify-report.html")]
    pub output: PathBuf,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Subcommand)]
pub enum Generate {
    /// Shell completions
    Completions { shell: clap_complete::Shell },
    /// The manual page
    Man,
    /// The JSON schema of hipify.toml
    Schema,
}

#[derive(Args)]
#[command(next_help_heading = "Settings, which win over hipify.toml")]
pub struct Input {
    /// Files and folders
    #[arg(value_name = "PATH", default_value = ".", help_heading = "Arguments")]
    pub paths: Vec<PathBuf>,
    /// The ROCm release to port to [default: the installed one, else 7.2]
    #[arg(long, value_name = "X.Y")]
    rocm: Option<Release>,
    /// A GPU to port to; repeatable [default: both wave sizes]
    #[arg(long, value_name = "gfxNNN", value_delimiter = ',')]
    arch: Vec<Arch>,
    /// How wide a warp is after conversion
    #[arg(long, value_enum)]
    warp: Option<Warp>,
    /// How launches and built-in variables are written
    #[arg(long, value_enum)]
    style: Option<Style>,
    /// Convert names inside string literals too
    #[arg(long)]
    strings: bool,
    /// Rename .cu files to .hip, and update what names them
    #[arg(long)]
    rename_files: bool,
    /// Leave these files alone, written as in .gitignore; repeatable
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
}

impl Input {
    pub fn overrides(&self) -> Config {
        Config {
            rocm: self.rocm,
            arch: self.arch.clone(),
            warp: self.warp.map(|warp| match warp {
                Warp::Cuda => WarpSetting::Cuda,
                Warp::Native => WarpSetting::Native,
            }),
            style: self.style.map(|style| match style {
                Style::Keep => StyleSetting::Keep,
                Style::Macros => StyleSetting::Macros,
                Style::LaunchMacro => StyleSetting::LaunchMacro,
            }),
            strings: self.strings.then_some(true),
            rename_files: self.rename_files.then_some(true),
            exclude: self.exclude.clone(),
            ..Config::default()
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Warp {
    Cuda,
    Native,
}

#[derive(Clone, Copy, ValueEnum)]
enum Style {
    Keep,
    Macros,
    LaunchMacro,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Sarif,
    Github,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Threshold {
    Error,
    Warning,
    Info,
}

impl From<Threshold> for Severity {
    fn from(threshold: Threshold) -> Self {
        match threshold {
            Threshold::Error => Self::Error,
            Threshold::Warning => Self::Warning,
            Threshold::Info => Self::Info,
        }
    }
}
