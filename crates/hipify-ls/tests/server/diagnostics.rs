use std::fs;

use serde_json::{Value, json};
use url::Url;

use crate::client::Client;
use crate::project::{BLOCKED, Project, RENAMES};

const RENAME_CODES: &[&str] = &["include", "rename", "rename"];

fn configure(client: &mut Client, settings: Value) {
    client.notify("workspace/didChangeConfiguration", json!({ "settings": { "hipify": settings } }));
}

#[test]
fn a_diagnostic_has_a_range_a_code_and_a_link() {
    let project = Project::new(&[("a.cu", RENAMES)]);
    let mut client = Client::start(&project);
    let uri = client.open(project.uri("a.cu"));
    let diagnostic = &client.diagnostics(&uri)[1];
    assert_eq!(&RENAMES[client.bytes(&uri, &diagnostic["range"])], "cudaMalloc");
    assert_eq!((&diagnostic["code"], &diagnostic["severity"]), (&json!("rename"), &json!(3)));
    assert!(diagnostic["codeDescription"]["href"].as_str().unwrap().contains("amd.com"));
}

#[test]
fn related_locations_point_at_the_other_half_of_a_collision() {
    let text = "void report(cudaError_t) {}\nvoid report(CUresult) {}\n";
    let project = Project::new(&[("a.cu", text)]);
    let mut client = Client::start(&project);
    let uri = client.open(project.uri("a.cu"));
    let diagnostics = client.diagnostics(&uri);
    let collision = diagnostics.iter().find(|it| it["relatedInformation"].is_array()).unwrap();
    let other = &collision["relatedInformation"][0]["location"];
    assert_eq!(other["uri"], uri.as_str());
    assert_ne!(other["range"]["start"]["line"], collision["range"]["start"]["line"]);
}

#[test]
fn closed_files_show_only_warnings_and_errors() {
    let project = Project::new(&[("a.cu", RENAMES), ("b.cu", BLOCKED), ("plain.cpp", "int main() {}\n")]);
    let mut client = Client::start(&project);
    let status = client.wait_for_scan();
    assert_eq!(
        status,
        json!({ "target": "ROCm 6.4", "automatic": 3, "warnings": 0, "errors": 1, "scan": "done", "isPort": true })
    );
    assert_eq!(Vec::from_iter(client.published.keys()), [&project.uri("b.cu")]);

    let uri = client.open(project.uri("a.cu"));
    client.wait_for_codes(&uri, RENAME_CODES);
    client.close(&uri);
    client.wait_for_codes(&uri, &[]);

    configure(&mut client, json!({ "workspaceDiagnostics": false }));
    client.wait_for_codes(&project.uri("b.cu"), &[]);
}

#[test]
fn closing_without_saving_brings_back_the_findings_of_the_disk() {
    let project = Project::new(&[("b.cu", BLOCKED)]);
    let mut client = Client::start(&project);
    let uri = client.open(project.uri("b.cu"));
    client.replace(&uri, 0..BLOCKED.len(), "");
    client.wait_for_codes(&uri, &[]);
    client.close(&uri);
    client.wait_for_codes(&uri, &["unsupported"]);
}

#[test]
fn files_without_cuda_get_nothing() {
    let files = [
        ("a.cpp", "int cudaMyHelper();\n"),
        ("CMakeLists.txt", "project(a CXX)\n"),
        ("Makefile", "a:\n\tcc a.c\n"),
    ];
    let project = Project::new(&files);
    let mut client = Client::start(&project);
    for (path, _) in files {
        let uri = client.open(project.uri(path));
        client.wait_for_codes(&uri, &[]);
        assert_eq!(client.actions(&uri, client.range(&uri, 4..4), Value::Null), [Value::Null; 0]);
    }
}

#[test]
fn a_scan_reports_its_progress() {
    let project = Project::new(&[]);
    (0..600).for_each(|number| project.write(format!("{number}.cu"), BLOCKED));
    let mut client = Client::start(&project);
    client.wait_for(|client| {
        client.seen("$/progress").pop().filter(|it| it["value"]["kind"] == "end").map(drop)
    });
    assert_eq!(client.seen("$/progress")[0]["value"]["cancellable"], true);
    assert_eq!(client.published.len(), 600);
}

#[test]
fn a_scan_gives_way_to_the_open_file_and_can_be_cancelled() {
    let project = Project::new(&[]);
    let body = "__global__ void k() { __syncthreads(); }\n".repeat(200);
    (0..2000).for_each(|number| project.write(format!("{number}.cu"), format!("{BLOCKED}{body}")));
    let mut client = Client::start(&project);
    client.open_text(&project.uri("open.cu"), "cuda", RENAMES);
    let token = client.wait_for_message("window/workDoneProgress/create")["params"]["token"].clone();
    client.notify("window/workDoneProgress/cancel", json!({ "token": token }));
    client.wait_for_codes(&project.uri("open.cu"), RENAME_CODES);
    client.wait_for(|client| {
        client.seen("hipify/status").pop().filter(|it| it["scan"] == "cancelled").map(drop)
    });
    assert!(client.published.len() < 2000);
}

#[test]
fn the_server_watches_files_for_a_client_that_does_not() {
    let project = Project::new(&[]);
    let mut client = Client::start(&project);
    client.wait_for_scan();
    project.write("old/b.cu", BLOCKED);
    client.wait_for_codes(&project.uri("old/b.cu"), &["unsupported"]);
    fs::rename(project.root.join("old"), project.root.join("new")).unwrap();
    client.wait_for_codes(&project.uri("old/b.cu"), &[]);
    client.wait_for_codes(&project.uri("new/b.cu"), &["unsupported"]);
    project.write(".gitignore", "new\n");
    client.wait_for_codes(&project.uri("new/b.cu"), &[]);
}

#[test]
fn a_client_that_watches_files_is_asked_to() {
    let project = Project::new(&[("src/b.cu", BLOCKED)]);
    let watches = json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } });
    let mut client = Client::start_with(&[&project], watches);
    client.wait_for_message("client/registerCapability");
    client.wait_for_codes(&project.uri("src/b.cu"), &["unsupported"]);
    fs::remove_dir_all(project.root.join("src")).unwrap();
    client.notify(
        "workspace/didChangeWatchedFiles",
        json!({ "changes": [{ "uri": project.uri("src"), "type": 3 }] }),
    );
    client.wait_for_codes(&project.uri("src/b.cu"), &[]);
}

#[test]
fn settings_apply_without_a_restart() {
    let project = Project::new(&[("a.cu", RENAMES)]);
    let mut client = Client::start(&project);
    let uri = client.open(project.uri("a.cu"));
    client.wait_for_scan();
    project.write("hipify.toml", "[severity]\nrename = \"off\"\n");
    client.wait_for_codes(&uri, &["include"]);
    configure(&mut client, json!({ "rocm": "", "exclude": ["a.cu"], "server": { "path": "" } }));
    client.wait_for_codes(&uri, &[]);

    client.command("setTarget", json!([{ "rocm": "6.2", "arch": ["gfx90a"] }]));
    client.wait_for(|it| {
        it.seen("hipify/status").pop().filter(|it| it["target"] == "ROCm 6.2 gfx90a").map(drop)
    });
    assert!(project.read("hipify.toml").contains("rename = \"off\""));
    assert_eq!(
        client.command("listTargets", json!([]))["saved"],
        json!({ "rocm": "6.2", "arch": ["gfx90a"] })
    );
}

#[test]
fn broken_settings_are_marked_and_stop_conversions() {
    let project = Project::new(&[("a.cu", RENAMES), ("hipify.toml", "\nexclud = [\"a.cu\"]\n")]);
    let mut client = Client::start(&project);
    let (uri, settings) = (client.open(project.uri("a.cu")), project.uri("hipify.toml"));
    assert_eq!(client.diagnostics(&settings)[0]["range"]["start"]["line"], 1);
    client.open(settings.clone());
    let status = client.wait_for_scan();
    assert_eq!((&status["target"], &status["settingsError"]["uri"]), (&json!(""), &json!(settings)));
    assert!(client.command_error("convertWorkspace", json!([])).contains("exclud"));
    assert_eq!(client.published[&settings]["diagnostics"][0]["code"], "settings");
    client.close(&settings);
    assert!(client.actions(&uri, client.cursor(&uri, "cudaFree"), Value::Null).is_empty());
    project.write("hipify.toml", "");
    client.wait_for_codes(&settings, &[]);
}

#[test]
fn a_name_declared_in_an_unsaved_header_is_the_projects_own() {
    let project = Project::new(&[("own.h", ""), ("a.cpp", "#include \"own.h\"\nint x = cublasAlloc(1);\n")]);
    let mut client = Client::start(&project);
    let (source, header) = (client.open(project.uri("a.cpp")), client.open(project.uri("own.h")));
    client.wait_for_codes(&source, &["unsupported"]);
    client.replace(&header, 0..0, "inline int cublasAlloc(int n) { return n; }\n");
    client.wait_for_codes(&source, &[]);
    client.close(&header);
    client.wait_for_codes(&source, &["unsupported"]);
}

#[test]
fn each_folder_has_its_own_settings_and_folders_come_and_go() {
    let strict = Project::new(&[("b.cu", BLOCKED)]);
    let lax = Project::new(&[("b.cu", BLOCKED), ("hipify.toml", "[severity]\nunsupported = \"warning\"\n")]);
    let mut client = Client::start(&strict);
    assert_eq!(client.diagnostics(&strict.uri("b.cu"))[0]["severity"], 1);
    let folder = |project: &Project| json!([{ "uri": project.uri(""), "name": "" }]);
    client.notify(
        "workspace/didChangeWorkspaceFolders",
        json!({ "event": { "added": folder(&lax), "removed": folder(&strict) } }),
    );
    assert_eq!(client.diagnostics(&lax.uri("b.cu"))[0]["severity"], 2);
    client.wait_for_codes(&strict.uri("b.cu"), &[]);
}

#[test]
fn single_files_and_unnamed_buffers_need_no_folder() {
    let project = Project::new(&[("a.cu", RENAMES), ("b.cu", BLOCKED)]);
    let mut client = Client::start_with(&[], json!({}));
    let (file, unnamed) = (client.open(project.uri("a.cu")), Url::parse("untitled:Untitled-1").unwrap());
    client.open_text(&unnamed, "cuda-cpp", RENAMES);
    client.wait_for_codes(&file, RENAME_CODES);
    client.wait_for_codes(&unnamed, RENAME_CODES);
    client.command("convertDocument", json!([{ "uri": unnamed }]));
    client.wait_for_codes(&unnamed, &[]);
    assert!(!client.published.contains_key(&project.uri("b.cu")));
}

#[test]
#[cfg(unix)]
fn a_folder_behind_a_link_keeps_the_clients_spelling() {
    let (project, mut linked) = (Project::new(&[("b.cu", BLOCKED)]), Project::new(&[]));
    linked.root.push("link");
    std::os::unix::fs::symlink(&project.root, &linked.root).unwrap();
    let mut client = Client::start(&linked);
    client.wait_for_codes(&linked.uri("b.cu"), &["unsupported"]);
    let uri = client.open(linked.uri("b.cu"));
    client.replace(&uri, 0..BLOCKED.len(), RENAMES);
    client.command("convertWorkspace", json!([]));
    assert!(client.text(&uri).contains("hipMalloc"));
}

#[test]
fn closed_files_follow_an_unsaved_header() {
    let project = Project::new(&[("own.h", ""), ("a.cpp", "#include \"own.h\"\nint x = cublasAlloc(1);\n")]);
    let mut client = Client::start(&project);
    let header = client.open(project.uri("own.h"));
    client.wait_for_codes(&project.uri("a.cpp"), &["unsupported"]);
    client.replace(&header, 0..0, "inline int cublasAlloc(int n) { return n; }\n");
    client.wait_for_codes(&project.uri("a.cpp"), &[]);
}

#[test]
fn the_status_tells_a_finished_port_from_a_project_without_gpu_code() {
    for (text, is_port) in [("#include <hip/hip_runtime.h>\n", true), ("#include <hipster/beard.h>\n", false)]
    {
        let project = Project::new(&[("a.cpp", text)]);
        fs::remove_file(project.root.join("hipify.toml")).unwrap();
        assert_eq!(Client::start(&project).wait_for_scan()["isPort"], is_port, "{text}");
    }
}

#[test]
fn files_count_by_their_names_and_the_settings_whatever_their_language() {
    let settings = "[extensions]\nkernel = \"cuda\"\n";
    let project = Project::new(&[
        ("hipify.toml", settings),
        ("a.icc", RENAMES),
        ("a.kernel", RENAMES),
        ("a.txt", RENAMES),
    ]);
    let mut client = Client::start(&project);
    for (path, codes) in [("a.icc", RENAME_CODES), ("a.kernel", RENAME_CODES), ("a.txt", &[])] {
        let uri = client.open(project.uri(path));
        client.wait_for_codes(&uri, codes);
        assert_eq!(client.command("readsFile", json!([{ "uri": uri }])), !codes.is_empty());
    }
}

#[test]
fn files_that_are_deleted_one_by_one_lose_their_findings() {
    let project = Project::new(&[("kept.cu", BLOCKED)]);
    let paths: Vec<_> = (0..300).map(|number| format!("{}/{number}.cu", number % 10)).collect();
    paths.iter().for_each(|path| project.write(path, BLOCKED));
    let mut client = Client::start(&project);
    assert_eq!(client.wait_for_scan()["errors"], 301);
    paths.iter().for_each(|path| fs::remove_file(project.root.join(path)).unwrap());
    client.wait_for(|client| client.seen("hipify/status").pop().filter(|it| it["errors"] == 1).map(drop));
    assert!(paths.iter().all(|path| client.current(&project.uri(path)).unwrap().is_empty()));
}
