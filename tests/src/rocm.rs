//! Runs ROCm's tools (hipcc, hipify-perl, and cmake or make with them) for the tests that need them.
//!
//! `HIPIFY_ROCM` holds a command that runs its arguments where those tools are, such as the absolute
//! path of `.ci/rocm-root`. Without it they are taken from `PATH`. Work in a temporary folder: a
//! separate root sees `/tmp`. `HIPIFY_ROCM_RELEASE` names their release, if it is not the default target.

use std::env;
use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Output};
use std::sync::Once;

use hipify_mapping::Release;

/// Two GPUs with 64-lane waves, and one with 32.
pub const ARCHS: [&str; 3] = ["gfx90a", "gfx942", "gfx1100"];

/// The ROCm release that the tests convert for and compile with.
pub fn release() -> String {
    env::var("HIPIFY_ROCM_RELEASE").unwrap_or_else(|_| Release::newest_compiled().rocm.to_string())
}

/// Whether that release comes with the binaries of its maths libraries.
pub fn has_libraries() -> bool {
    release() == Release::newest_compiled().rocm.to_string()
}

/// A command that runs `program` in `folder`, with ROCm at hand.
///
/// # Panics
/// If there is no hipcc.
pub fn command(program: impl AsRef<OsStr>, folder: &Path) -> Command {
    static PROBE: Once = Once::new();
    PROBE.call_once(|| {
        let found = prefixed("sh", &env::temp_dir()).args(["-c", "command -v hipcc"]).output();
        assert!(
            found.is_ok_and(|output| output.status.success()),
            "this test needs hipcc: install ROCm, or set HIPIFY_ROCM to the absolute path of .ci/rocm-root"
        );
    });
    prefixed(program, folder)
}

/// Runs `words` in `folder`, and returns what it printed.
///
/// # Panics
/// If the command fails.
#[track_caller]
pub fn run(folder: &Path, words: &[&str]) -> String {
    let output = command(words[0], folder).args(&words[1..]).output().expect("the command starts");
    assert!(output.status.success(), "`{}` failed:\n{}", words.join(" "), printed(&output));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Compiles `file` as HIP for each of `archs`, down to machine code. An error holds the compiler's messages.
pub fn compile(folder: &Path, file: &str, archs: &[&str], flags: &[&str]) -> Result<(), String> {
    let output = command("hipcc", folder)
        .args(archs.iter().map(|arch| format!("--offload-arch={arch}")))
        .args(flags)
        .args(["-x", "hip", "-c", file, "-o", "/dev/null"])
        .output()
        .expect("hipcc starts");
    if output.status.success() { Ok(()) } else { Err(printed(&output)) }
}

fn prefixed(program: impl AsRef<OsStr>, folder: &Path) -> Command {
    let mut command = match env::var_os("HIPIFY_ROCM").filter(|prefix| !prefix.is_empty()) {
        Some(prefix) => {
            let mut command = Command::new(prefix);
            command.arg(program);
            command
        }
        None => Command::new(program),
    };
    command.current_dir(folder);
    command
}

pub fn printed(output: &Output) -> String {
    format!("{}{}", String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr))
}
