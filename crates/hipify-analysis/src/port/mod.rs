//! What the model's answers mean for a port: the file's dialect, the width of its warps, and what becomes of a name
//! under the user's settings. All rules share these, so no rule depends on another.

pub(crate) mod blas_switches;
mod dialect;
pub(crate) mod groups;
mod lanes;
pub(crate) mod names;
pub(crate) mod thread_index;
mod unused_code;
pub(crate) mod warp_functions;

use std::cell::OnceCell;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use hipify_mapping::Gpu;

pub(crate) use self::dialect::Dialect;
pub(crate) use self::lanes::{Lanes, names_a_width};
pub(crate) use self::unused_code::soften_errors_in_unused_code;
use crate::semantic::{Include, Model};
use crate::{Mode, Settings};

/// All that a rule may read: one file's semantic model, to which it dereferences, and the settings.
pub(crate) struct File<'a> {
    pub model: Model<'a>,
    pub settings: &'a Settings,
    dialect: OnceCell<Dialect>,
    lanes: OnceCell<Lanes>,
    shim: OnceCell<Option<PathBuf>>,
}

impl<'a> Deref for File<'a> {
    type Target = Model<'a>;

    fn deref(&self) -> &Model<'a> {
        &self.model
    }
}

impl<'a> File<'a> {
    pub fn new(model: Model<'a>, settings: &'a Settings) -> Self {
        Self { model, settings, dialect: OnceCell::new(), lanes: OnceCell::new(), shim: OnceCell::new() }
    }

    pub fn dialect(&self) -> Dialect {
        *self.dialect.get_or_init(|| Dialect::of(self))
    }

    pub fn lanes(&self) -> Lanes {
        *self.lanes.get_or_init(|| Lanes::of(self))
    }

    /// The file whose `#define cudaX hipX` lines map this one's names.
    pub fn shim(&self) -> Option<&Path> {
        self.shim.get_or_init(|| self.find_shim().map(Path::to_owned)).as_deref()
    }

    /// Whether the project maps names with a shim of its own, and not with the generated header.
    pub fn uses_own_shim(&self) -> bool {
        self.settings.mode == Mode::Convert && self.shim().is_some()
    }

    /// Whether NVIDIA builds share this file. That decides the rendering, and is no concern of a rule's.
    pub fn keeps_cuda_spelling(&self) -> bool {
        self.settings.mode == Mode::Header || self.shim().is_some()
    }

    /// The GPUs that the target names. With none, the port must suit all.
    pub fn gpus(&self) -> impl Iterator<Item = (&str, &'static Gpu)> {
        self.settings.archs.iter().map(|arch| (arch.as_str(), Gpu::named(arch)))
    }

    /// A project that defines one of NVIDIA's macros itself has decided what its tests say.
    pub fn is_defined_by_project(&self, name: &str) -> bool {
        self.macros_named(name).iter().any(|definition| !definition.name.is_for_editors())
            || self.is_defined_elsewhere(name)
    }

    /// The mapping of a CUDA header, unless the include is of a file in the project.
    pub fn header_mapping(&self, include: &Include) -> Option<hipify_mapping::Include> {
        hipify_mapping::include(&include.path).filter(|_| self.resolve(include).is_none())
    }
}
