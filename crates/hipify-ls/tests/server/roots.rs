//! An editor that opens part of a project.

use serde_json::json;

use crate::client::Client;
use crate::project::{BLOCKED, Project, WARP};

fn sample() -> Project {
    Project::new(&[
        ("include/status.h", "enum cublasStatus_t { fine };\n"),
        ("src/status.cu", "#include \"../include/status.h\"\ncublasStatus_t status() { return fine; }\n"),
        ("src/warp.cu", WARP),
        ("lib/dot.cu", "__device__ int dot() { return __dp4a(1, 2, 3); }\n"),
        ("lib/blocked.cu", BLOCKED),
    ])
}

#[test]
fn a_subfolder_gives_the_command_lines_bytes_and_only_its_own_findings() {
    let project = sample();
    let (before, expected) = (project.tree(), project.converted("src"));
    let mut client = Client::start(&project.subfolder("src"));
    assert_eq!(client.wait_for_scan()["errors"], 0);
    client.open(project.uri("lib/dot.cu"));
    client.command("convertWorkspace", json!([]));
    client.save_all();
    project.assert_is(&expected);
    assert!(
        project.root.join("hipify_support.h").exists() && !project.read("src/status.cu").contains("hipblas")
    );

    client.command("undoConversion", json!([]));
    client.save_all();
    project.assert_is(&before);
}

#[test]
fn two_subfolders_share_one_support_header() {
    let project = sample();
    let expected = project.converted(".");
    let mut client = Client::start_with(&[&project.subfolder("src"), &project.subfolder("lib")], json!({}));
    client.command("convertWorkspace", json!([]));
    client.save_all();
    project.assert_is(&expected);
}

#[test]
fn the_root_follows_the_settings_file() {
    let project = sample();
    let src = project.subfolder("src");
    let mut client = Client::start(&src);
    client.wait_for_scan();
    src.write("hipify.toml", "rocm = \"6.2\"\n");
    client.wait_for(|it| it.seen("hipify/status").pop().filter(|it| it["target"] == "ROCm 6.2").map(drop));
    client.command("convertWorkspace", json!([]));
    assert!(src.root.join("hipify_support.h").exists());
}

#[test]
fn without_settings_the_build_marks_the_root() {
    let project = sample();
    project.write("Makefile", "all:\n\t$(MAKE) -C src\n");
    std::fs::remove_file(project.root.join("hipify.toml")).unwrap();
    let mut client = Client::start(&project.subfolder("src"));
    client.command("convertWorkspace", json!([]));
    client.save_all();
    assert!(project.read("src/warp.cu").contains("\"../hipify_support.h\""));
    assert!(project.read("src/status.cu").contains("cublasStatus_t"));
}

#[test]
fn an_included_file_with_no_ending_has_findings_open_or_closed() {
    let project = Project::new(&[("a.cu", "#include \"interop\"\n"), ("interop", BLOCKED)]);
    let mut client = Client::start(&project);
    client.wait_for_codes(&project.uri("interop"), &["unsupported"]);
    let uri = client.open(project.uri("interop"));
    client.wait_for_codes(&uri, &["unsupported"]);
}
