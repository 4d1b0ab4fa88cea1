//! What the CMake files of one build need to know of each other.

use std::collections::BTreeSet;
use std::path::Path;

use super::commands::{self, Command};
use super::held_flags::{self, HeldFlags};
use super::{find_cuda, language, separable, source_language, unchecked_calls};
use crate::build_files::project::folder_of;
use crate::build_files::toolkit_path::{self, Variable};
use crate::build_files::{Input, Project};
use crate::build_files::{library, text};

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::build_files) struct Facts {
    pub(super) enables_cuda: bool,
    pub(super) enables_hip: bool,
    /// Only some builds get the GPU language.
    pub(super) is_optional: bool,
    pub(super) finds_cuda: bool,
    /// It compiles with FindCUDA's macros, or did before its conversion.
    pub(super) is_from_find_cuda: bool,
    /// It has `hip::host`, or will have.
    pub(super) finds_runtime: bool,
    pub(super) chooses_vendor: bool,
    pub(super) optimises: bool,
    /// It makes errors of warnings.
    pub(super) is_strict: bool,
    pub(super) is_relocatable: bool,
    pub(super) adds_library: bool,
    /// The file names of the modules that it includes.
    modules: Vec<String>,
    /// Those of its variables that a rule may ask about.
    pub(super) assigned: BTreeSet<String>,
    pub(super) toolkit_roots: BTreeSet<String>,
    /// The variables that may list `.cu` files.
    pub(super) cu_lists: BTreeSet<String>,
    pub(super) held_flags: HeldFlags,
    /// Its own targets that are named like a library of CUDA's.
    pub(super) targets: BTreeSet<String>,
}

/// Also adds the macros that commands define without `-D`.
pub(in crate::build_files) fn facts(text: &str, defines: &mut Vec<String>) -> Facts {
    let commands = commands::read(text);
    defines.extend(commands.iter().flat_map(Command::defined_macros).map(|name| name.text.to_owned()));
    Facts::new(text, &commands)
}

impl Facts {
    pub(super) fn new(text: &str, commands: &[Command]) -> Self {
        let mut facts = Self { is_from_find_cuda: text.contains(find_cuda::MARK), ..Self::default() };
        let (mut knows_cuda, mut knows_hip) = (false, false);
        for command in commands {
            let (cuda, hip) =
                (language::named(command, "CUDA").is_some(), language::named(command, "HIP").is_some());
            let finds_cuda = find_cuda::is_search(command);
            knows_cuda |= cuda || finds_cuda || command.finds(&["CUDAToolkit"]);
            knows_hip |= hip || command.finds(&["hip", "HIP"]);
            if command.name != "check_language" {
                facts.enables_cuda |= cuda;
                facts.enables_hip |= hip;
                facts.is_optional |= (cuda || hip) && command.is_conditional;
            }
            facts.finds_cuda |= finds_cuda;
            facts.finds_runtime |= finds_cuda || command.finds(&["CUDAToolkit", "hip"]);
            facts.read(command);
        }
        facts.is_from_find_cuda |= facts.finds_cuda;
        facts.chooses_vendor |= knows_cuda && knows_hip;
        facts.held_flags = held_flags::read(commands);
        facts.cu_lists =
            source_language::cu_lists(commands, |_| false).into_iter().map(str::to_owned).collect();
        facts
    }

    fn read(&mut self, command: &Command) {
        let first = command.value(0);
        match command.name.as_str() {
            "option" => self.chooses_vendor |= command.values().take(1).any(text::chooses_vendor),
            "if" | "elseif" => {
                // A test of the enabled languages chooses nothing.
                let mut tested =
                    command.values().enumerate().filter(|(at, _)| command.value(at + 1) != "IN_LIST");
                self.chooses_vendor |= tested.any(|(_, value)| text::chooses_vendor(value));
            }
            "include" => self.modules.extend(
                first.rsplit('/').next().map(|name| format!("{}.cmake", name.trim_end_matches(".cmake"))),
            ),
            "add_library" | "cuda_add_library" => {
                self.adds_library = true;
                self.targets.extend(library::named(first).map(|_| first.to_owned()));
            }
            _ => {}
        }
        self.is_strict |= unchecked_calls::is_strict(command);
        self.is_relocatable |= separable::is_asked_for(command);
        if super::reaches_gpu_compiler(command) {
            // After `-Xptxas` the level is that of another tool.
            let mut pairs = command.items().zip(command.items().skip(1));
            self.optimises |=
                pairs.any(|(before, item)| item.text.starts_with("-O") && before.text != "-Xptxas");
        }
        let Some(variable) = command.assigned() else { return };
        self.optimises |= variable == "CMAKE_BUILD_TYPE";
        if variable == "CMAKE_CXX_FLAGS" || text::mentions(variable, &["cuda", "hip"]) {
            self.assigned.insert(variable.to_owned());
        }
        let root =
            command.values().nth(1).and_then(|value| toolkit_path::find(value, |_| Variable::Inherited));
        if command.name == "set" && root.is_some_and(|path| path.is_root()) {
            self.toolkit_roots.insert(variable.to_owned());
        }
    }

    pub(super) fn enables_gpu(&self) -> bool {
        self.enables_cuda || self.enables_hip || self.finds_cuda
    }
}

/// One file's view of its build.
pub(super) struct Tree<'a> {
    pub own: &'a Facts,
    /// The `CMakeLists.txt` of the folders above, and the modules that they or this file include.
    pub above: Vec<&'a Facts>,
    /// Every other CMake file from the topmost `CMakeLists.txt` down.
    pub others: Vec<(&'a Path, &'a Facts)>,
    /// The folder of that topmost file.
    pub top: &'a Path,
    /// No folder above has a `CMakeLists.txt`.
    pub is_top: bool,
}

impl<'a> Tree<'a> {
    pub fn new(own: &'a Facts, input: &Input<'a>) -> Self {
        let project = input.project;
        let lists = input.path.ancestors().skip(1).map(|folder| (folder, folder.join("CMakeLists.txt")));
        let parents: Vec<_> = lists
            .filter(|(_, path)| path != input.path)
            .filter_map(|(folder, path)| Some((folder, facts_at(project, &path)?)))
            .collect();
        let top = parents.last().map_or(folder_of(input.path), |(folder, _)| folder);
        let others: Vec<_> = (project.files_below(top))
            .filter_map(|file| Some((project.path(file), project.build(file)?.cmake.as_deref()?)))
            .filter(|(path, _)| path.as_os_str() != input.path.as_os_str() && !is_foreign(path))
            .collect();
        let mut above: Vec<_> = parents.iter().map(|(_, facts)| *facts).collect();
        let modules: Vec<_> = above.iter().chain([&own]).flat_map(|facts| &facts.modules).collect();
        let included = others.iter().filter(|(path, _)| modules.iter().any(|module| path.ends_with(module)));
        above.extend(included.map(|(_, facts)| *facts));
        Self { own, above, others, top, is_top: parents.is_empty() }
    }

    pub fn here_or_above(&self, test: impl Fn(&Facts) -> bool) -> bool {
        test(self.own) || self.above.iter().any(|facts| test(facts))
    }

    pub fn anywhere(&self, test: impl Fn(&Facts) -> bool) -> bool {
        test(self.own) || self.others.iter().any(|(_, facts)| test(facts))
    }

    pub fn uses_gpu(&self) -> bool {
        self.anywhere(|facts| facts.enables_gpu() || facts.finds_runtime)
    }

    pub fn assigns(&self, variable: &str) -> bool {
        self.anywhere(|facts| facts.assigned.contains(variable))
    }
}

fn facts_at<'a>(project: &'a Project, path: &Path) -> Option<&'a Facts> {
    project.build(project.id_of(path)?)?.cmake.as_deref()
}

/// CMake's own output, and copies of its modules, which nothing loads after a conversion.
pub(super) fn is_foreign(path: &Path) -> bool {
    let foreign =
        ["CMakeFiles", "FindCUDA", "FindCUDA.cmake", "FindCUDAToolkit.cmake", "cmake_install.cmake"];
    path.iter().any(|part| foreign.iter().any(|name| part == *name))
}
