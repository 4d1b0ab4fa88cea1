//! What a file is, going by its name.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileKind {
    /// `.cu` and `.cuh`: nvcc includes the runtime header implicitly.
    Cuda,
    Hip,
    Cpp,
    C,
    /// A C or C++ header.
    Header,
    CMake,
    Make,
    SetupPy,
    /// Of another build system or language, or `.gitmodules`. It is only searched for CUDA.
    Unconverted,
}

impl FileKind {
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        Some(match (name.as_str(), extension) {
            (_, "prehip" | "orig" | "bak") => return None,
            _ if crate::unconverted::is_known(&name) => Self::Unconverted,
            ("make.inc" | "make.config" | "make.defs" | "make.def" | "make.common" | "make.rules", _) => {
                Self::Make
            }
            _ if name.starts_with("makefile.") => Self::Make,
            (_, "cu" | "cuh") => Self::Cuda,
            (_, "hip") => Self::Hip,
            (_, "cpp" | "cc" | "cxx" | "c++") => Self::Cpp,
            // Compilers take a capital `.C` for C++.
            (_, "c") if path.extension().is_some_and(|extension| extension == "C") => Self::Cpp,
            (_, "c") => Self::C,
            (
                _,
                "h" | "hh" | "hpp" | "hxx" | "h++" | "inl" | "inc" | "ipp" | "tpp" | "tcc" | "txx" | "icc",
            ) => Self::Header,
            ("cmakelists.txt", _) | (_, "cmake") => Self::CMake,
            ("gnumakefile" | "makefile", _) | (_, "mk") => Self::Make,
            ("setup.py", _) => Self::SetupPy,
            _ => return None,
        })
    }

    pub fn is_source(self) -> bool {
        !matches!(self, Self::CMake | Self::Make | Self::SetupPy | Self::Unconverted)
    }
}
