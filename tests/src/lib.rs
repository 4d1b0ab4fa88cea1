//! What the end-to-end tests share.

pub mod rocm;

use std::path::Path;
use std::process::Command;

/// The GPU that [`hipify`] ports to.
pub const ARCH: &str = "gfx90a";

/// Runs the command line on `folder`, for the release under test.
///
/// # Panics
/// If its status is not 0.
#[track_caller]
pub fn hipify(arguments: &[&str], folder: &Path) {
    let output = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--package", "hipify-ls", "--"])
        .args(arguments)
        .args(["--rocm", &rocm::release(), "--arch", ARCH])
        .arg(folder)
        .output()
        .expect("cargo starts");
    assert!(output.status.success(), "{}", rocm::printed(&output));
}
