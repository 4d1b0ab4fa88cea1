//! Which CUDA names have a HIP equivalent, and since when. Knows nothing of syntax or files.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    pub major: u16,
    pub minor: u16,
}

impl Version {
    pub const fn new(major: u16, minor: u16) -> Self {
        Self { major, minor }
    }
}

impl std::fmt::Display for Version {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

impl std::str::FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts = text.split('.').map(str::parse);
        match (parts.next(), parts.next()) {
            (Some(Ok(major)), Some(Ok(minor))) => Ok(Self { major, minor }),
            _ => Err(format!("`{text}` is not a version such as 6.4")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Library {
    Runtime,
    Driver,
    Device,
    Rtc,
    Complex,
    Blas,
    BlasLt,
    Fft,
    Rand,
    Sparse,
    Solver,
    Dnn,
    Tensor,
    Cub,
    Thrust,
    Nccl,
    Nvtx,
}

impl Library {
    /// Such as "cuBLAS".
    pub fn cuda_name(self) -> &'static str {
        ""
    }

    /// Such as "hipBLAS".
    pub fn hip_name(self) -> &'static str {
        ""
    }

    /// AMD's documentation of the library.
    pub fn docs_url(self) -> &'static str {
        ""
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lifecycle {
    pub added: Option<Version>,
    pub deprecated: Option<Version>,
    pub removed: Option<Version>,
}

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub cuda: &'static str,
    pub hip: Option<&'static str>,
    pub roc: Option<&'static str>,
    pub library: Library,
    pub topic: &'static str,
    pub cuda_life: Lifecycle,
    pub hip_life: Lifecycle,
    /// A caveat on the HIP name or, where there is none, what to use instead.
    pub note: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Valid HIP as written.
    Same,
    Renamed(&'static str),
    NeedsRocm {
        hip: &'static str,
        release: Version,
    },
    Removed {
        hip: &'static str,
        release: Version,
    },
    /// A counterpart exists, but takes other arguments.
    Rewrite(&'static str),
    Unsupported,
}

impl Entry {
    pub fn status(&self, _rocm: Version) -> Status {
        Status::Unsupported
    }
}

pub fn name(_cuda: &[u8]) -> Option<&'static Entry> {
    None
}

/// The supported name closest to an unsupported one, if one does the same job.
pub fn alternative(_entry: &Entry, _rocm: Version) -> Option<&'static Entry> {
    None
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IncludeTarget {
    Path(String),
    /// HIP's runtime header has all that this one declares.
    Unneeded,
    /// No counterpart; says what to use instead.
    Missing(&'static str),
}

#[derive(Clone, Debug)]
pub struct Include {
    pub target: IncludeTarget,
    pub library: Option<Library>,
    /// The header of the roc* library, where there is one.
    pub roc: Option<&'static str>,
    /// The first release that has the target.
    pub since: Option<Version>,
}

/// `None` for a header that is not CUDA's, or is valid as written.
pub fn include(_path: &str) -> Option<Include> {
    None
}

/// The include guard of HIP's counterpart to the header that `guard` protects.
pub fn include_guard(_guard: &[u8]) -> Option<&'static str> {
    None
}

/// A library with no counterpart, known by the shape of its names.
#[derive(Debug)]
pub struct Family {
    pub title: &'static str,
    pub advice: &'static str,
}

pub fn family(_name: &[u8]) -> Option<&'static Family> {
    None
}

/// The library whose naming scheme `name` follows, whether or not the tables have it.
pub fn naming_scheme(_name: &[u8]) -> Option<Library> {
    None
}

#[derive(Debug)]
pub struct Namespace {
    /// Such as `cub` or `thrust::cuda`.
    pub cuda: &'static str,
    pub hip: Option<&'static str>,
    pub library: Option<Library>,
    pub advice: &'static str,
}

pub static NAMESPACES: &[Namespace] = &[];

/// A struct member that HIP renames or lacks.
#[derive(Debug)]
pub struct Field {
    /// The CUDA struct.
    pub owner: &'static str,
    pub cuda: &'static str,
    /// May be a path such as `gridDim.x`.
    pub hip: Option<&'static str>,
    pub advice: &'static str,
}

pub static FIELDS: &[Field] = &[];
