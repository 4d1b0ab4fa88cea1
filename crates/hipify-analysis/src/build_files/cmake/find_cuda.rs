use super::commands::Command;
use super::{Needs, Script, for_hip, held_flags};
use crate::build_files::text;
use crate::{Edit, Example, Finding, Rule, Severity};

pub(in crate::build_files) static RULE: Rule = Rule {
    code: "cmake-find-cuda",
    severity: Severity::Info,
    summary: "CMake's old FindCUDA module and its macros",
    explanation: "The HIP language takes its place. `cuda_add_executable` and `cuda_add_library` become CMake's own \
        commands, followed by what the macros did unseen: linking the runtime, and passing on `CUDA_NVCC_FLAGS`, \
        their `OPTIONS` and the host compiler's flags.",
    example: Example::new(
        "set(CMAKE_BUILD_TYPE Release)\nfind_package(CUDA 10.0 REQUIRED)\ncuda_add_executable(app main.cu)\n",
        "set(CMAKE_BUILD_TYPE Release)\nenable_language(HIP) # in place of FindCUDA\n\
         list(APPEND CMAKE_PREFIX_PATH $ENV{ROCM_PATH} /opt/rocm)\nfind_package(hip REQUIRED)\nadd_executable(app main.cu)\n\
         target_link_libraries(app hip::host)\nset_source_files_properties(main.cu PROPERTIES LANGUAGE HIP)\n",
    )
    .in_file("CMakeLists.txt"),
    look_alikes: &["find_package(CUDAHelpers)\nmy_cuda_add_executable(app main.cu)\n"],
};

/// Tells a later run that `.cu` files of plain targets were never compiled.
pub(super) const MARK: &str = "# in place of FindCUDA";

const CONFIGURATIONS: [&str; 4] = ["Debug", "Release", "RelWithDebInfo", "MinSizeRel"];

pub(super) fn is_search(command: &Command) -> bool {
    command.finds(&["CUDA"]) || (command.name == "include" && command.value(0) == "FindCUDA")
}

pub(super) fn enables_hip(script: &Script, command: &Command) -> bool {
    let tree = &script.tree;
    is_search(command)
        && !tree.here_or_above(|facts| facts.enables_cuda || facts.enables_hip)
        && !tree.above.iter().any(|facts| facts.finds_cuda)
}

pub(super) fn check<'a>(script: &Script<'a>, needs: &mut Needs<'a>, findings: &mut Vec<Finding>) {
    for command in script.commands {
        let (message, edits) = match command.name.as_str() {
            _ if enables_hip(script, command) => {
                ("the HIP language takes the place of FindCUDA", vec![enable(script, command)])
            }
            "cuda_add_executable" | "cuda_add_library" if !command.arguments.is_empty() => {
                needs.push(("hip", command));
                ("HIP sources go in CMake's own targets", add_target(script, command))
            }
            "cuda_add_cublas_to_target" | "cuda_add_cufft_to_target" => {
                let library = hipify_mapping::build::link_library(
                    &command.name["cuda_add_".len()..command.name.len() - "_to_target".len()],
                );
                let Some((package, target)) = library.and_then(|library| library.package.zip(library.target))
                else {
                    continue;
                };
                needs.push((package, command));
                let rename = Edit::replace(command.name_word.range(), "target_link_libraries");
                (
                    "ROCm's libraries are imported targets",
                    vec![
                        rename,
                        Edit::insert(command.range.end - 1, format!("{} {target}", link_keyword(script))),
                    ],
                )
            }
            _ => {
                let Some(property) = command
                    .property("CUDA_SOURCE_PROPERTY_FORMAT")
                    .filter(|property| property.last().is_some_and(|format| format.text == "OBJ"))
                else {
                    continue;
                };
                let edits = property
                    .iter()
                    .zip(["LANGUAGE", "HIP"])
                    .map(|(word, text)| Edit::replace(word.range(), text));
                ("the source is compiled as HIP", edits.collect())
            }
        };
        findings.push(Finding::new(&RULE, command.name_word.range(), message).edits(edits));
    }
}

fn enable(script: &Script, command: &Command) -> Edit {
    let line = format!("enable_language(HIP) {MARK}");
    if command.position("REQUIRED").is_some() {
        return script.lines_before(command, &[line]);
    }
    script.lines_after(command, &["if(hip_FOUND)", &format!("  {line}"), "endif()"])
}

/// The macros link with no keyword unless told to, and CMake refuses a mix on one target.
fn link_keyword(script: &Script) -> &'static str {
    if script.tree.assigns("CUDA_LINK_LIBRARIES_KEYWORD") { " ${CUDA_LINK_LIBRARIES_KEYWORD}" } else { "" }
}

fn add_target(script: &Script, command: &Command) -> Vec<Edit> {
    let target = command.arguments[0].text;
    let mut edits = vec![Edit::delete(command.name_word.part(0.."cuda_".len()).range())];
    let mut lines = Vec::new();
    let mut flags = implicit_flags(script);
    let copy = held_flags::copy_of_cpp_flags(&script.tree);
    if flags.contains("${CMAKE_CXX_FLAGS}") && !copy.is_empty() {
        flags = flags.replace("CMAKE_CXX_FLAGS", "host_flags");
        edits.push(script.lines_before(command, &copy));
    }
    let join = format!("string(JOIN \" \" hip_flags{flags}");
    let options = command.position("OPTIONS").map(|at| command.arguments[at]);
    match options {
        Some(keyword) => {
            let line_break = text::line_break(script.text, command.range.start);
            edits.extend(
                script
                    .delete_arguments(&[keyword])
                    .into_iter()
                    .map(|gap| Edit::replace(gap.range, format!("){line_break}{join}"))),
            );
        }
        None if !flags.is_empty() => lines.push(format!("{join})")),
        None => {}
    }
    if options.is_some() || !flags.is_empty() {
        lines.push(format!("target_compile_options({target} PRIVATE \"{}\")", for_hip("SHELL:${hip_flags}")));
    }
    lines.push(format!("target_link_libraries({target}{} hip::host)", link_keyword(script)));
    edits.push(script.lines_after(command, &lines));
    edits
}

/// The variables that the macros add to every compilation, as arguments.
fn implicit_flags(script: &Script) -> String {
    let tree = &script.tree;
    let is_set = |suffix: &str| {
        tree.assigns(&format!("CUDA_NVCC_FLAGS{suffix}")) || tree.assigns(&format!("HIP_HIPCC_FLAGS{suffix}"))
    };
    let mut flags = String::new();
    if tree.assigns("CMAKE_CXX_FLAGS") && !tree.assigns("CUDA_PROPAGATE_HOST_FLAGS") {
        flags += " ${CMAKE_CXX_FLAGS}";
    }
    // The folder that finds CUDA may be outside this conversion.
    if is_set("") || !tree.anywhere(|facts| facts.is_from_find_cuda) {
        flags += " ${HIP_HIPCC_FLAGS}";
    }
    for configuration in CONFIGURATIONS {
        let suffix = format!("_{}", configuration.to_ascii_uppercase());
        if is_set(&suffix) {
            flags += &format!(" $<$<CONFIG:{configuration}>:${{HIP_HIPCC_FLAGS{suffix}}}>");
        }
    }
    flags
}
