//! What build files name: nvcc's flags, the toolkit's libraries, and CMake's words for CUDA.

use crate::generated::{CMAKE_NAMES, FLAGS, LINK_LIBRARIES};

#[derive(Debug)]
pub struct Flag {
    pub nvcc: &'static str,
    /// `None` if the flag takes no value, `*` for any, or the one value that this row is for.
    pub value: Option<&'static str>,
    pub action: FlagAction,
    /// Other tools have a flag of this spelling.
    pub shared: bool,
    pub note: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagAction {
    /// Clang's flags, separated by spaces; `{}` stands for the value.
    Replace(&'static str),
    /// It has no effect on an AMD build.
    Drop,
    Unsupported,
    /// The value names NVIDIA GPUs.
    Architecture,
    /// The value is a list of flags for the host compiler.
    Host,
    /// The value is a list of flags for the linker.
    Linker,
}

/// The rows for a flag such as `-fmad`, one for each value.
pub fn flags(nvcc: &str) -> &'static [Flag] {
    &FLAGS[FLAGS.partition_point(|flag| flag.nvcc < nvcc)..FLAGS.partition_point(|flag| flag.nvcc <= nvcc)]
}

#[derive(Debug)]
pub struct LinkLibrary {
    /// As it follows `-l`.
    pub cuda: &'static str,
    pub hip: Option<&'static str>,
    /// The CMake package that defines `target`.
    pub package: Option<&'static str>,
    pub target: Option<&'static str>,
    pub advice: &'static str,
}

/// Letter case is ignored, because FindCUDA's variables spell these names both ways.
pub fn link_library(cuda: &str) -> Option<&'static LinkLibrary> {
    let cuda = cuda.trim_end_matches("_nocallback").trim_end_matches("_static");
    LINK_LIBRARIES.iter().find(|library| library.cuda.eq_ignore_ascii_case(cuda))
}

#[derive(Debug)]
pub struct CMakeName {
    pub kind: CMakeKind,
    pub hip: Option<&'static str>,
    pub advice: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CMakeKind {
    /// A variable or a compile feature.
    Name,
    /// The variable that holds the compiler, which CMake must find by itself.
    Compiler,
    /// A variable that finding the toolkit sets.
    Result,
    /// A variable that holds the toolkit's version.
    Version,
    Property,
    /// In small letters.
    Command,
    Package,
}

pub fn cmake_name(cuda: &str) -> Option<&'static CMakeName> {
    CMAKE_NAMES.get(cuda)
}
