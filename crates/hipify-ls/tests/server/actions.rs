use serde_json::{Value, json};
use url::Url;

use crate::client::Client;
use crate::project::{BLOCKED, LATIN1, Project, RENAMES, WARP};

fn editing(path: &str, text: &str) -> (Project, Client, Url) {
    let project = Project::new(&[(path, text)]);
    let mut client = Client::start(&project);
    let uri = client.open(project.uri(path));
    (project, client, uri)
}

#[track_caller]
fn choose(client: &mut Client, uri: &Url, range: Value, title: &str) {
    let actions = client.actions(uri, range, Value::Null);
    let action = actions.iter().find(|action| action["title"].as_str().unwrap().starts_with(title));
    client.perform(action.unwrap_or_else(|| panic!("no {title} in {actions:?}")));
}

#[track_caller]
fn choose_at(client: &mut Client, uri: &Url, needle: &str, title: &str) {
    choose(client, uri, client.cursor(uri, needle), title);
}

fn hover(client: &mut Client, uri: &Url, needle: &str) -> Value {
    let params = json!({ "textDocument": { "uri": uri }, "position": client.cursor(uri, needle)["start"] });
    client.request("textDocument/hover", params)["contents"]["value"].clone()
}

#[test]
fn hover_shows_both_names_the_versions_and_a_link() {
    let (_project, mut client, uri) = editing("a.cu", RENAMES);
    let text = hover(&mut client, &uri, "Malloc").to_string();
    for part in ["`cudaMalloc` → `hipMalloc`", "ROCm: since 1.5", "](https://rocm.docs.amd.com"] {
        assert!(text.contains(part), "{text}");
    }
    assert_eq!(hover(&mut client, &uri, "void"), Value::Null);
}

#[test]
fn hover_explains_the_rule() {
    let (_project, mut client, uri) = editing("a.cu", BLOCKED);
    let explanation = hipify_analysis::Rule::with_code("unsupported").unwrap().explanation;
    assert!(hover(&mut client, &uri, "VDPAU").as_str().unwrap().contains(explanation.trim()));
}

#[test]
fn a_quick_fix_converts_one_name_and_brings_its_include() {
    let (_project, mut client, uri) =
        editing("a.cu", "void f(void* p) {\n  cudaMalloc(&p, 4); cudaFree(p);\n}\n");
    choose_at(&mut client, &uri, "Free", "Convert to HIP: hipFree");
    let text = client.text(&uri);
    assert!(
        text.starts_with("#include <hip/hip_runtime.h>\n") && text.contains("cudaMalloc(&p, 4); hipFree(p)"),
        "{text}"
    );
}

#[test]
fn a_selection_is_converted_and_nothing_beside_it() {
    let text = "#include <hip/hip_runtime.h>\nint a = cudaSuccess, b = cudaSuccess, c = cudaSuccess;\n";
    let (_project, mut client, uri) = editing("a.cu", text);
    let range = client.range(&uri, 0..text.rfind("cudaSuccess").unwrap());
    choose(&mut client, &uri, range, "Convert selection");
    assert_eq!(client.text(&uri), text.replacen("cudaSuccess", "hipSuccess", 2));
}

#[test]
fn warp_edits_come_as_one_fix_and_the_support_header_grows() {
    let (project, mut client, uri) =
        editing("src/a.cu", &format!("{WARP}__device__ int d() {{ return __dp4a(1, 2, 3); }}\n"));
    let expected = project.converted(".");
    choose_at(&mut client, &uri, "__ballot_sync", "Convert to HIP");
    assert!(!client.text(&uri).contains("__shfl_down_sync"), "{}", client.text(&uri));
    assert!(client.text(&uri).contains("#include \"../hipify_support.h\""));
    assert!(!project.read("hipify_support.h").contains("__dp4a"));

    client.command("convertDocument", json!([{ "uri": uri }]));
    client.save_all();
    project.assert_is(&expected);
}

#[test]
fn build_files_get_fixes() {
    let files = [
        ("CMakeLists.txt", "project(a CUDA)\nadd_executable(a a.cu)\n"),
        ("Makefile", "a: a.cu\n\tnvcc -o a a.cu\n"),
    ];
    for (path, text) in files {
        let (project, mut client, uri) = editing(path, text);
        let expected = project.converted(".");
        assert!(!client.diagnostics(&uri).is_empty());
        choose_at(&mut client, &uri, "a", "Convert file");
        client.save_all();
        project.assert_is(&expected);
    }
}

#[test]
fn a_finding_can_be_ignored() {
    let (_project, mut client, uri) = editing("a.cu", BLOCKED);
    choose_at(&mut client, &uri, "VDPAU", "Ignore `unsupported`");
    client.wait_for_codes(&uri, &[]);
}

#[test]
fn a_launch_can_be_rewritten() {
    let (_project, mut client, uri) =
        editing("a.hip", "#include <hip/hip_runtime.h>\nvoid f() { k<<<1, 2>>>(3); }\n");
    choose_at(&mut client, &uri, "<<<", "Rewrite the launch");
    assert!(client.text(&uri).contains("hipLaunchKernelGGL(k, "), "{}", client.text(&uri));
}

#[test]
fn only_the_kinds_asked_for_are_offered() {
    let (_project, mut client, uri) = editing("a.cu", RENAMES);
    for (only, count) in
        [("source", 1), ("source.fixAll", 1), ("source.fix", 0), ("quickfix", 2), ("refactor", 0)]
    {
        assert_eq!(client.actions(&uri, client.cursor(&uri, "Free"), json!([only])).len(), count, "{only}");
    }
}

#[test]
fn resolving_never_yields_a_stale_edit() {
    let project = Project::new(&[("a.cu", RENAMES)]);
    let resolves = json!({ "textDocument": { "codeAction": {
        "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } },
        "dataSupport": true,
        "resolveSupport": { "properties": ["edit", "command"] },
    } } });
    let mut client = Client::start_with(&[&project], resolves);
    let uri = client.open(project.uri("a.cu"));
    let actions = client.actions(&uri, client.cursor(&uri, "Free"), Value::Null);
    client.replace(&uri, 0..0, "\n\n");
    assert_eq!(client.request("codeAction/resolve", actions[0].clone())["edit"], Value::Null);
    assert_eq!(actions[1]["edit"], Value::Null);
    let fix_all = client.request("codeAction/resolve", actions[1].clone());
    client.perform(&fix_all);
    client.wait_for_codes(&uri, &[]);
}

#[test]
fn a_file_that_the_editor_misread_is_converted_on_disk() {
    let project = Project::new(&[("other.cu", RENAMES)]);
    project.write("a.cu", LATIN1);
    let expected = project.converted("a.cu");
    let mut client = Client::start(&project);
    let uri = client.open(project.uri("a.cu"));
    assert!(client.actions(&uri, client.cursor(&uri, "Free"), json!(["source.fixAll"])).is_empty());
    choose_at(&mut client, &uri, "Free", "Convert file to HIP on disk");
    assert!(client.seen("workspace/applyEdit").is_empty());
    project.assert_is(&expected);
}

#[test]
fn fixing_on_save_converts_only_when_asked_for_by_name() {
    let (_project, mut client, uri) = editing("a.cu", RENAMES);
    for (only, count) in [("source.fixAll", 0), ("source.fixAll.hipify", 1)] {
        let context = json!({ "diagnostics": [], "only": [only], "triggerKind": 2 });
        let params =
            json!({ "textDocument": { "uri": uri }, "range": client.range(&uri, 0..0), "context": context });
        assert_eq!(client.request("textDocument/codeAction", params).as_array().unwrap().len(), count);
    }
}

#[test]
fn several_selections_are_one_edit() {
    let text = "#include <hip/hip_runtime.h>\ncudaEvent_t a;\ncudaError_t b;\ncudaStream_t c;\n";
    let (_project, mut client, uri) = editing("a.cu", text);
    let ranges = [client.cursor(&uri, "Event"), client.cursor(&uri, "Stream")];
    client.command("convertDocument", json!([{ "uri": uri, "ranges": ranges }]));
    assert_eq!(client.text(&uri), text.replace("cudaEvent", "hipEvent").replace("cudaStream", "hipStream"));
    assert_eq!(client.seen("workspace/applyEdit").len(), 1);
}

#[test]
fn a_file_that_is_not_read_says_why() {
    let settings = "exclude = [\"vendor\"]\n";
    let project = Project::new(&[("hipify.toml", settings), ("vendor/a.cu", RENAMES), ("a.txt", RENAMES)]);
    let mut client = Client::start(&project);
    for (path, why) in [("vendor/a.cu", "is excluded"), ("a.txt", "is not a source or build file")] {
        let uri = client.open(project.uri(path));
        for command in ["previewConversion", "convertDocument"] {
            assert!(client.command_error(command, json!([{ "uri": uri }])).contains(why), "{command} {path}");
        }
    }
}
