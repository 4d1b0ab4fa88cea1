use super::{assert_left_alone, assert_reported};
use crate::fixture::Fixture;

const LISTS: &str = "CMakeLists.txt";
const PROJECT: &str = "set(CMAKE_BUILD_TYPE Release)\nproject(demo CXX CUDA)\n";

/// Below a `project` command.
#[track_caller]
fn assert_converts(before: &str, after: &str) {
    super::assert_converts(
        LISTS,
        &[PROJECT, before].concat(),
        &[&PROJECT.replace("CUDA", "HIP"), after].concat(),
    );
}

#[test]
fn flags_stay_a_list_or_a_string() {
    assert_converts(
        "set(CMAKE_CUDA_FLAGS \"${CMAKE_CUDA_FLAGS} -arch=sm_70 -Xcompiler=-Wall,-g -G\")\n",
        "set(CMAKE_HIP_FLAGS \"${CMAKE_HIP_FLAGS} -Wall -g -g\")\n",
    );
    assert_converts(
        "target_compile_options(a PRIVATE \"$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=-Wall,-g>\" --extended-lambda)\n",
        "target_compile_options(a PRIVATE \"$<$<COMPILE_LANG_AND_ID:HIP,Clang>:-Wall;-g>\")\n",
    );
    assert_converts(
        "add_compile_options($<$<COMPILE_LANGUAGE:CXX,CUDA>:-Xptxas -v -lineinfo>)\n",
        "add_compile_options($<$<COMPILE_LANGUAGE:CXX,HIP>: -gline-tables-only>)\n",
    );
    assert_converts("set(CMAKE_CUDA_FLAGS -Xcompiler=-Wall,-g)\n", "set(CMAKE_HIP_FLAGS -Wall\\ -g)\n");
}

#[test]
fn a_command_left_with_no_flags_goes() {
    assert_converts(
        "string(APPEND CMAKE_CUDA_FLAGS \" -Xptxas -v\")\nset(F \"${F} -arch=sm_70 --extended-lambda\")\n",
        "",
    );
}

#[test]
fn sources_from_variables_are_asked_of_the_target() {
    assert_converts(
        "file(GLOB GPU src/*.cu)\nset(ALL ${GPU} a.cpp)\nif(A)\n  add_library(b ${ALL}) # both\nendif()\n",
        "file(GLOB GPU src/*.cu)\nset(ALL ${GPU} a.cpp)\nif(A)\n  add_library(b ${ALL}) # both\n  \
         get_target_property(cu_sources b SOURCES)\n  list(FILTER cu_sources INCLUDE REGEX \"\\\\.cu$\")\n  \
         set_source_files_properties(${cu_sources} PROPERTIES LANGUAGE HIP)\nendif()\n",
    );
}

#[test]
fn a_source_with_a_language_of_its_own_keeps_it() {
    let text = "add_library(a a.cu)\nset_source_files_properties(a.cu PROPERTIES LANGUAGE CXX)\n";
    assert_converts(text, text);
}

#[test]
fn properties_go_without_breaking_their_pairs() {
    assert_converts(
        "if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)\n  set(CMAKE_CUDA_ARCHITECTURES 70)\nendif()\n",
        "",
    );
    assert_converts(
        "set_target_properties(a PROPERTIES\n  CUDA_ARCHITECTURES \"70;80\"\n  CUDA_STANDARD 17 COMPILE_FLAGS --extended-lambda)\n",
        "set_target_properties(a PROPERTIES\n  HIP_STANDARD 17 COMPILE_FLAGS \"\")\n",
    );
    assert_converts(
        "set_target_properties(a PROPERTIES CUDA_ARCHITECTURES 70 CUDA_SEPARABLE_COMPILATION ON)\n",
        "target_compile_options(a PRIVATE $<$<COMPILE_LANGUAGE:HIP>:-fgpu-rdc>)\n\
         target_link_options(a PUBLIC $<$<LINK_LANGUAGE:HIP>:-fgpu-rdc> $<$<LINK_LANGUAGE:HIP>:--hip-link>)\n",
    );
}

#[test]
fn a_package_is_found_in_each_branch_that_links_it() {
    let text = "find_package(CUDAToolkit)\nif(A)\n  link_libraries(cublas)\nelse()\n  link_libraries(${CUDA_cublas_LIBRARY})\n  link_libraries(-lcublas)\nendif()\n";
    let converted = Fixture::new(&[(LISTS, text)]).converted().text(0);
    assert_eq!(
        converted.matches("  find_package(hipblas REQUIRED)\n  link_libraries(roc::hipblas)\n").count(),
        2
    );
    assert_eq!(converted.matches("hipblas").count(), 5);
}

#[test]
fn a_target_named_like_a_library_is_the_projects_own() {
    assert_left_alone(&[
        (LISTS, "target_link_libraries(app cuda)\n"),
        ("gpu/CMakeLists.txt", "add_library(cuda a.cpp)\n"),
    ]);
}

#[test]
fn the_top_folder_enables_hip_for_a_library_below() {
    let converted = Fixture::new(&[
        (LISTS, "project(top CXX)\nadd_subdirectory(docs)\nadd_subdirectory(gpu)\n"),
        ("gpu/CMakeLists.txt", "enable_language(CUDA)\nadd_library(gpu a.cu)\n"),
    ])
    .converted();
    assert_eq!(
        converted.text(0),
        "project(top CXX)\nadd_subdirectory(docs)\nenable_language(HIP)\nadd_subdirectory(gpu)\n"
    );
}

#[test]
fn find_cuda_compiles_only_what_its_macros_get() {
    let converted = Fixture::new(&[
        (LISTS, "find_package(CUDA)\nlist(APPEND CUDA_NVCC_FLAGS -DA)\n"),
        ("a/CMakeLists.txt", "cuda_add_library(a a.cu OPTIONS -arch=sm_35 -DB)\n"),
        ("b/CMakeLists.txt", "add_library(b b.cpp only_included.cu)\n"),
    ])
    .converted();
    assert!(converted.text(0).contains("find_package(hip)\nif(hip_FOUND)\n  enable_language(HIP)"));
    assert!(
        converted
            .text(1)
            .starts_with("add_library(a a.cu)\nstring(JOIN \" \" hip_flags ${HIP_HIPCC_FLAGS} -DB)\n")
    );
    assert!(!converted.text(2).contains("HIP"));
}

#[test]
fn host_files_that_use_the_runtime_link_it() {
    let lists = [
        PROJECT,
        "add_executable(app main.cpp)\ntarget_link_libraries(app m)\nadd_executable(tool tool.cpp)\n",
    ]
    .concat();
    let files =
        [(LISTS, &*lists), ("main.cpp", "#include <cuda_runtime.h>\n"), ("tool.cpp", "int main() {}\n")];
    let converted = Fixture::new(&files).converted().text(0);
    assert!(converted.contains(
        "find_package(hip REQUIRED)\nadd_executable(app main.cpp)\ntarget_link_libraries(app hip::host)\n"
    ));
    assert!(converted.ends_with("tool.cpp)\n"));
}

#[test]
fn a_custom_command_runs_hipcc() {
    assert_converts(
        "add_custom_target(k COMMAND ${CMAKE_CUDA_COMPILER} -G -fatbin k.cu)\n",
        "add_custom_target(k COMMAND hipcc -g --genco k.cu)\n",
    );
}

#[test]
fn a_version_test_takes_the_newest_branch() {
    assert_converts(
        "if(CUDA_VERSION VERSION_LESS 11)\nendif()\n",
        "if(CMAKE_HIP_COMPILER_VERSION VERSION_LESS 11)\nendif()\n",
    );
}

#[test]
fn an_unclosed_block_hides_nothing() {
    assert_converts(
        "if(A)\nforeach(b)\nset(CMAKE_CUDA_STANDARD 17)\n",
        "if(A)\nforeach(b)\nset(CMAKE_HIP_STANDARD 17)\n",
    );
}

#[test]
fn a_build_for_both_vendors_is_left_alone_in_every_folder() {
    assert_left_alone(&[
        (LISTS, "option(APP_HIP \"for AMD\" OFF)\n"),
        ("cuda/CMakeLists.txt", "enable_language(CUDA)\nadd_library(a a.cu)\n"),
    ]);
}

#[test]
fn renamed_files_need_no_language() {
    let lists = [PROJECT, "file(GLOB B *.cu)\nadd_library(a a.cu taken.cu ${B})\n"].concat();
    let fixture = Fixture::new(&[(LISTS, &lists), ("taken.cu", ""), ("taken.hip", "")]);
    let converted = fixture.with(|settings| settings.rename_files = true).converted().text(0);
    assert!(converted.ends_with("file(GLOB B *.hip)\nadd_library(a a.hip taken.cu ${B})\nset_source_files_properties(taken.cu PROPERTIES LANGUAGE HIP)\n"));
}

#[test]
fn each_option_for_the_host_keeps_its_prefix() {
    assert_converts(
        "add_compile_options(\"-Xcompiler=-Ofast,-fno-signed-zeros\" -Xcompiler=-ffast-math)\n",
        "add_compile_options(\"-O3;SHELL:-Xarch_host -ffast-math;SHELL:-Xarch_host -fno-signed-zeros\" \
         SHELL:-Xarch_host\\ -ffast-math)\n",
    );
}

#[test]
fn host_flags_that_clang_would_misread_in_a_variable_are_reported() {
    let lists = |line| format!("{PROJECT}{line}\nadd_compile_options(-Xcompiler=${{H}})\n");
    for line in ["set(A -ffast-math)\nset(H ${A})", "set(H -Wall,-g)", "string(REPLACE \" \" \",\" H ${A})"] {
        assert_reported(LISTS, &lists(line), &["-Xcompiler=${H}"]);
    }
    assert_reported(LISTS, &lists("set(H -Wall)"), &[]);
}

#[test]
fn find_cuda_keeps_fast_math_of_cpp_from_the_kernels() {
    let text = "find_package(CUDA REQUIRED)\nset(CMAKE_CXX_FLAGS -ffast-math)\ncuda_add_library(a a.cu)\n";
    let converted = Fixture::new(&[(LISTS, text)]).converted().text(0);
    let copy =
        "string(REPLACE -ffast-math \"-Xarch_host -ffast-math\" host_flags \"${CMAKE_CXX_FLAGS}\")\nadd_";
    assert!(converted.contains(copy) && converted.contains("hip_flags ${host_flags})"), "{converted}");
}

#[test]
fn a_template_keeps_its_name_and_is_reported() {
    let text = format!(
        "{PROJECT}configure_file(a.cu.in a.cu)\nconfigure_file(b.cmake.in b.cmake)\nconfigure_file(c.pc.in c.pc)\n"
    );
    assert_reported(LISTS, &text, &["a.cu.in", "b.cmake.in"]);
    let renamed = Fixture::new(&[(LISTS, &text)]).with(|settings| settings.rename_files = true).converted();
    assert!(renamed.text(0).contains("configure_file(a.cu.in a.hip)"));
    assert_left_alone(&[(LISTS, "project(a CXX)\nconfigure_file(b.cmake.in b.cmake)\n")]);
}

#[test]
fn what_mpi_and_pkg_config_brought_is_reported() {
    for (line, place) in [
        ("list(APPEND CMAKE_CUDA_FLAGS -ccbin=mpicxx --extended-lambda)", "-ccbin=mpicxx"),
        ("set(CMAKE_CUDA_HOST_COMPILER ${MPI_CXX_COMPILER})", "CMAKE_CUDA_HOST_COMPILER"),
        ("pkg_check_modules(RT REQUIRED cudart-12.2)", "cudart-12.2"),
    ] {
        assert_reported(LISTS, &format!("{PROJECT}{line}\n"), &[place]);
    }
}

#[test]
fn unchecked_calls_stay_warnings_in_every_folder() {
    let is_eased = |below| {
        let converted = Fixture::new(&[(LISTS, PROJECT), ("a/CMakeLists.txt", below)]).converted();
        converted.text(0).contains("-Wno-error=unused-result;-Wno-error=unused-value")
    };
    assert!(is_eased("target_compile_options(a PRIVATE $<$<CONFIG:Debug>:-Werror>)\n"));
    assert!(is_eased("set(CMAKE_COMPILE_WARNING_AS_ERROR ON)\n"));
    assert!(!is_eased("add_compile_options(-Werror=format -Werror cross-execution-space-call)\n"));
}

#[test]
fn hip_links_relocatable_device_code() {
    let lists = |language| {
        format!(
            "{PROJECT}set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)\nadd_executable(tool tool.cpp)\n\
             set_target_properties(tool PROPERTIES LINKER_LANGUAGE CXX)\n\
             set_target_properties(app PROPERTIES LINKER_LANGUAGE {language})\n"
        )
    };
    let converted = Fixture::new(&[(LISTS, &lists("CXX"))]).converted().text(0);
    assert!(
        converted
            .ends_with("LINKER_LANGUAGE CXX)\nset_target_properties(app PROPERTIES LINKER_LANGUAGE HIP)\n")
    );
    assert_reported(LISTS, &lists("Fortran"), &["Fortran"]);
}

#[test]
fn sources_in_a_property_are_marked() {
    let line = "set_property(TARGET a APPEND PROPERTY SOURCES b.cu)\n";
    assert_converts(
        line,
        &format!("{line}set_source_files_properties(b.cu TARGET_DIRECTORY a PROPERTIES LANGUAGE HIP)\n"),
    );
}

#[test]
fn a_look_into_the_list_of_gpus_is_reported() {
    assert_converts("list(GET CMAKE_CUDA_ARCHITECTURES 0 A)\n", "list(GET CMAKE_HIP_ARCHITECTURES 0 A)\n");
    let text = "list(GET CMAKE_CUDA_ARCHITECTURES 0 A)\nforeach(a IN LISTS CMAKE_CUDA_ARCHITECTURES)\nendforeach()\n\
        if(CMAKE_CUDA_ARCHITECTURES LESS 70)\nendif()\nmessage(${CMAKE_CUDA_ARCHITECTURES})\n";
    assert_reported(LISTS, &[PROJECT, text].concat(), &["list", "foreach", "if"]);
}

#[test]
fn a_folder_converted_alone_takes_the_flags_of_its_parent() {
    let converted = Fixture::new(&[(LISTS, "cuda_add_executable(a a.cu)\n")]).converted();
    assert!(converted.text(0).contains("hip_flags ${HIP_HIPCC_FLAGS})"));
}

#[test]
fn a_cpp_file_with_thrust_is_reported_until_it_is_hip() {
    let problems = |more| {
        let lists = format!("{PROJECT}add_executable(a a.cpp)\n{more}");
        Fixture::new(&[(LISTS, &lists), ("a.cpp", "#include <thrust/complex.h>\n")])
            .converted()
            .problems()
            .len()
    };
    assert_eq!(problems(""), 1);
    assert_eq!(problems("set_source_files_properties(a.cpp PROPERTIES LANGUAGE HIP)\n"), 0);
}

#[test]
fn the_gpus_that_a_conversion_wrote_follow_the_target() {
    let for_gpu =
        |text: &str, arch: &str| Fixture::new(&[(LISTS, text)]).with(|it| it.archs = vec![arch.into()]);
    let ported = for_gpu(PROJECT, "gfx90a").converted().text(0);
    assert_eq!(for_gpu(&ported, "gfx942").problems().len(), 1);
    assert_eq!(for_gpu(&ported, "gfx942").converted().text(0), ported.replace("gfx90a", "gfx942"));
    let own = "set(CMAKE_HIP_ARCHITECTURES \"gfx908;gfx90a\")\n";
    assert_eq!(for_gpu(own, "gfx90a").problems(), []);
    assert_eq!(for_gpu(own, "gfx942").converted().problems().len(), 1);
}

#[test]
fn macros_that_configure_cuda_are_renamed() {
    assert_converts(
        "target_compile_definitions(a PUBLIC CUDA_NO_HALF)\nadd_definitions(-DCUB_STDERR)\n",
        "target_compile_definitions(a PUBLIC HIP_NO_HALF)\nadd_definitions(-DHIPCUB_STDERR)\n",
    );
}

#[test]
fn rocm_is_looked_for_outside_the_block_that_first_needs_it() {
    assert_converts(
        "if(A)\nelse()\n  link_directories(/usr/local/cuda/lib64)\nendif()\n",
        "find_path(ROCM_PATH include/hip/hip_runtime.h HINTS ENV ROCM_PATH PATHS /opt/rocm /usr)\n\
         if(A)\nelse()\n  link_directories(${ROCM_PATH}/lib)\nendif()\n",
    );
}
