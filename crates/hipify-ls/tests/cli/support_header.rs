//! The support header over a project's life: new releases, licence lines, formatters, edits and moves.

use crate::scratch::{Ran, Scratch, WARP};

const HEADER: &str = "hipify_support.h";
const RELEASED_HEADER: &str = include_str!("fixtures/released-support-header");
const RELEASED_SOURCE: &str = include_str!("fixtures/released-source");
/// Needs another piece than [`WARP`].
const DOT: &str = "#include <cuda_runtime.h>\n__device__ int d(int a) { return __dp4a(a, a, 0); }\n";

fn converted(files: &[(&str, &str)]) -> Scratch {
    let project = Scratch::new(files);
    project.ok("convert --in-place");
    project
}

#[test]
fn a_header_of_the_first_release_is_reported_and_renewed() {
    let fresh = converted(&[("a.cu", WARP)]).read(HEADER);
    assert!(fresh.contains("SPDX-License-Identifier: MIT OR Apache-2.0"));
    for (line_end, folder) in [("\n", "."), ("\r\n", "."), ("\n", "src")] {
        let header = format!("// (c) us\n{RELEASED_HEADER}// the end\n").replace('\n', line_end);
        let project = Scratch::new(&[
            ("hipify.toml", ""),
            ("src/b.cu", ""),
            ("a.cu", RELEASED_SOURCE),
            (HEADER, &header),
        ]);
        project.run(&format!("check {folder}")).exits(1).says("warning[stale-support]").says("`warp`");
        project.ok(&format!("convert --in-place {folder}"));
        assert_eq!(project.read(HEADER), format!("// (c) us\n{fresh}// the end\n").replace('\n', line_end));
        project.ok("check --fail-on info");
        project.ok("undo");
        assert_eq!(project.read(HEADER), header);
    }
}

#[test]
fn a_conversion_of_the_first_release_is_undone_below_a_later_one() {
    let record = include_str!("fixtures/released-undo-record");
    let project = Scratch::new(&[
        ("a.cu", RELEASED_SOURCE),
        (HEADER, RELEASED_HEADER),
        (".hipify-undo/1.done", record),
    ]);
    project.ok("convert --in-place");
    project.ok("undo").says("1 earlier conversion");
    project.ok("undo");
    assert_eq!(project.tree(), Scratch::new(&[("a.cu", WARP)]).tree());
}

#[test]
fn a_header_that_grows_is_renewed_too_in_every_form_of_output() {
    let files = [("p/a.cu", RELEASED_SOURCE), ("p/b.cu", DOT), ("p/hipify_support.h", RELEASED_HEADER)];
    let fresh = converted(&[("a.cu", WARP), ("b.cu", DOT)]).read(HEADER);
    let (written, patched) = (Scratch::new(&files), Scratch::new(&files));
    written.ok("convert p --out-dir out");
    written.ok("convert p --in-place");
    patched.write("diff", patched.ok("convert p").bytes);
    patched.git("apply diff");
    for (project, folder) in [(&written, "out"), (&written, "p"), (&patched, "p")] {
        assert_eq!(project.read(format!("{folder}/{HEADER}")), fresh);
    }
}

#[test]
fn an_edited_piece_is_reported_and_kept() {
    let fresh = converted(&[("a.cu", WARP)]).read(HEADER);
    for header in [RELEASED_HEADER, &fresh] {
        let edited = header.replace("warp_size = 32;", "warp_size = 16 + 16;");
        let project = Scratch::new(&[("a.cu", RELEASED_SOURCE), ("b.cu", DOT), (HEADER, &edited)]);
        project.ok("convert --in-place").says("1 warning");
        assert!(project.read(HEADER).contains("16 + 16") && project.read(HEADER).contains("__dp4a"));
        project.run("check").exits(1).says("warning[edited-support]: the piece `warp`");
    }
}

#[test]
fn the_projects_own_lines_survive_growth_in_any_encoding() {
    let project = converted(&[("a.cu", WARP)]);
    let (above, below) = (b"/* \xA9 us */\n", b"\nint ours; // \xE9\n");
    project.write(HEADER, [above, project.read(HEADER).as_bytes(), below].concat());
    project.write("b.cu", DOT);
    project.ok("convert --in-place");
    let fresh = converted(&[("a.cu", WARP), ("b.cu", DOT)]).read(HEADER);
    assert_eq!(std::fs::read(project.path(HEADER)).unwrap(), [above, fresh.as_bytes(), below].concat());
}

#[test]
#[ignore = "needs clang-format"]
fn a_formatter_makes_no_piece_stale_or_edited() {
    use hipify_analysis::support::{Pieces, render};
    let notice = "// Copyright (c) 2026 An Organisation With A Long Name, And Its Contributors. All rights reserved.\n";
    for style in
        ["LLVM", "Google", "GNU", "Mozilla", "WebKit", "{ColumnLimit: 50, IndentPPDirectives: AfterHash}"]
    {
        let project = Scratch::new(&[
            (HEADER, &format!("{notice}{}", render(Pieces::ALL))),
            ("old/hipify_support.h", RELEASED_HEADER),
        ]);
        Ran::of(project.command("clang-format").args([
            "-i",
            "--style",
            style,
            HEADER,
            "old/hipify_support.h",
        ]))
        .exits(0);
        assert_eq!(project.flagged(""), ["old/hipify_support.h"], "{style}");
        project.ok("convert --in-place").says("Nothing is left");
        project.ok("check --fail-on info");
    }
}

#[test]
fn the_setting_places_the_header_and_includes_follow_it() {
    let project = converted(&[("hipify.toml", ""), ("src/a.cu", WARP)]);
    for (setting, path) in [("include/lib", "include/lib/hipify_support.h"), ("./src/amd.h", "src/amd.h")] {
        project.write("hipify.toml", format!("support-header = '{setting}'"));
        project.ok("convert --in-place src");
        assert_eq!(project.read(path), project.read(HEADER));
        let include = path.strip_prefix("src/").map_or(format!("../{path}"), str::to_owned);
        assert_eq!(project.read("src/a.cu"), RELEASED_SOURCE.replace(HEADER, &include));
        project.ok("check --fail-on info");
    }
    project.write("hipify.toml", "support-header = '../x.h'");
    project.run("check").exits(2).says("must lie below");
}

#[test]
fn an_include_is_mended_when_its_file_has_moved() {
    let project = converted(&[("a.cu", WARP)]);
    project.write("deep/a.cu", RELEASED_SOURCE);
    project.run("check").exits(1).says("support-path");
    project.ok("convert --in-place");
    assert_eq!(project.read("deep/a.cu"), RELEASED_SOURCE.replace(HEADER, "../hipify_support.h"));
}

#[cfg(unix)]
#[test]
fn a_linked_file_finds_the_header_by_each_of_its_names() {
    let project = Scratch::new(&[("common/w.cuh", WARP), ("apps/one/main.cu", "")]);
    for (link, target) in [("apps/one/w.cuh", "../../common/w.cuh"), ("w.cuh", "common/w.cuh")] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
        project.ok("convert --in-place");
        project.ok("check --fail-on info");
    }
    project.ok("convert --out-dir out");
    for folder in ["", "out/"] {
        for name in ["common/w.cuh", "apps/one/w.cuh", "w.cuh"] {
            // Only what `<hip/...>` needs is on the include path.
            project.write("system/hip/hip_runtime.h", "");
            let path = format!("{folder}{name}");
            Ran::of(project.command("g++").args(["-E", "-xc++", "-Isystem", &path]))
                .exits(0)
                .says("warp_size");
        }
    }
}

#[test]
fn thread_blocks_alone_need_no_support_header() {
    let blocks = "#include <cooperative_groups.h>\nnamespace cg = cooperative_groups;\n\
                  __global__ void k() { cg::thread_block b = cg::this_thread_block(); cg::sync(b); }\n";
    assert!(!converted(&[("a.cu", blocks)]).has(HEADER));
    for more in ["auto t = cg::tiled_partition<32>(b);", "b.num_threads();", "cg::wait(b);"] {
        let project = converted(&[
            ("a.cuh", blocks),
            ("b.cu", &format!("#include \"a.cuh\"\n__device__ void f() {{ {more} }}\n")),
        ]);
        assert!(project.read("a.cuh").contains("cg = hipify::cooperative_groups"), "{more}");
    }
    // Converted alone, a header cannot know what its includers use.
    let project = Scratch::new(&[("a.cuh", blocks), ("a.cu", blocks)]);
    project.ok("hipify a.cuh").says("hipify::cooperative_groups");
    project.ok("hipify a.cu").omits("hipify::");
}

#[test]
fn the_headers_for_one_source_keep_a_licence_line_and_never_drop_an_edit() {
    let project = Scratch::new(&[("a.cu", WARP)]);
    project.ok("header --out-dir compat");
    let path = "compat/hipify_support.h";
    project.write(path, format!("// (c) us\n{}", project.read(path)));
    project.ok("header --out-dir compat --check");
    project.write("b.cu", DOT);
    project.ok("header --out-dir compat");
    assert!(project.read(path).starts_with("// (c) us\n") && project.read(path).contains("__dp4a"));
    project.write(path, project.read(path).replace("= 32;", "= 16 + 16;"));
    project.run("header --out-dir compat").exits(2).says("was edited");
}
