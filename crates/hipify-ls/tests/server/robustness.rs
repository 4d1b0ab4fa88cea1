use serde_json::{Value, json};
use url::Url;

use crate::client::Client;
use crate::project::{LATIN1, Project, RENAMES};

fn editing() -> (Project, Client, Url) {
    let project = Project::new(&[("a.cu", RENAMES)]);
    let mut client = Client::start(&project);
    let uri = client.open(project.uri("a.cu"));
    (project, client, uri)
}

#[track_caller]
fn assert_serves(client: &mut Client, uri: &Url) {
    client.replace(uri, 0..client.text(uri).len(), "#include <cuda_runtime.h>\n");
    client.wait_for_codes(uri, &["include"]);
}

#[test]
fn malformed_messages_get_an_error() {
    let (_project, mut client, uri) = editing();
    let deep = "[".repeat(100_000);
    let bodies = [
        ("{\"jsonrpc\":", -32700),
        ("", -32700),
        (&deep, -32700),
        ("[]", -32600),
        ("{\"method\":7}", -32600),
    ];
    for (body, code) in bodies {
        client.log.clear();
        client.send_body(body.as_bytes());
        assert_eq!(
            client.wait_for(|client| client.log.iter().find_map(|it| it["error"]["code"].as_i64())),
            code
        );
    }
    client
        .send_bytes(b"noise\xFF\r\n\r\nContent-Length: many\r\n\r\n{}Content-Length: 99999999999\r\n\r\n{}");
    assert_serves(&mut client, &uri);
}

#[test]
fn bad_requests_get_an_error() {
    let (_project, mut client, uri) = editing();
    let requests = [
        ("textDocument/hover", json!({ "position": 3 }), -32602),
        ("no/such", json!({}), -32601),
        ("$/noSuch", json!({}), -32601),
        ("workspace/executeCommand", json!({ "command": "hipify.noSuch" }), -32602),
        ("workspace/executeCommand", json!({ "command": "hipify.convertDocument" }), -32803),
        ("initialize", json!({ "capabilities": {} }), -32600),
    ];
    for (method, params, code) in requests {
        let id = client.ask(method, params);
        assert_eq!(client.response(id)["error"]["code"], code, "{method}");
    }
    assert_serves(&mut client, &uri);
}

#[test]
fn invalid_utf8_and_lone_surrogates_keep_their_columns() {
    let (project, mut client, _) = editing();
    let uri = project.uri("bad.cu");
    let head = format!(
        r#"{{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{{"textDocument":{{"uri":"{uri}","#
    );
    let rest = b"\"languageId\":\"cuda\",\"version\":1,\"text\":\"/*\xE9\xFF\\ud83d*/cudaError_t e;\"}}}";
    client.send_body(&[head.as_bytes(), rest].concat());
    let diagnostics =
        client.wait_for(|client| client.published.get(&uri)?["diagnostics"].as_array().cloned());
    let rename = diagnostics.iter().find(|diagnostic| diagnostic["code"] == "rename").unwrap();
    assert_eq!(rename["range"]["start"]["character"], 7);
}

#[test]
fn ranges_out_of_bounds_are_clamped() {
    let (_project, mut client, uri) = editing();
    let far = json!({ "line": u32::MAX, "character": u32::MAX });
    let backwards = json!({ "start": far, "end": { "line": 0, "character": 999 } });
    assert_eq!(
        client.request("textDocument/hover", json!({ "textDocument": { "uri": uri }, "position": far })),
        Value::Null
    );
    assert!(!client.actions(&uri, backwards.clone(), Value::Null).is_empty());
    let changes = json!([{ "range": backwards, "text": "\n" }, { "range": { "start": far, "end": far }, "text": "cudaError_t e;" }]);
    client.notify(
        "textDocument/didChange",
        json!({ "textDocument": { "uri": uri, "version": 2 }, "contentChanges": changes }),
    );
    client.buffers.get_mut(&uri).unwrap().0 = 2;
    client.wait_for_codes(&uri, &["include", "rename"]);
}

#[test]
fn messages_about_unopened_files_are_passed_over() {
    let (project, mut client, uri) = editing();
    let stranger = json!({ "uri": project.uri("never.cu"), "version": 2 });
    client.notify(
        "textDocument/didChange",
        json!({ "textDocument": stranger, "contentChanges": [{ "text": RENAMES }] }),
    );
    client.notify("textDocument/didClose", json!({ "textDocument": stranger }));
    let place = json!({ "textDocument": stranger, "position": { "line": 0, "character": 0 } });
    assert_eq!(client.request("textDocument/hover", place), Value::Null);
    assert_serves(&mut client, &uri);
    assert!(!client.published.contains_key(&project.uri("never.cu")));
}

#[test]
fn a_burst_of_edits_is_applied_in_order_and_nothing_stale_is_published() {
    let (_project, mut client, uri) = editing();
    let (line, mut counts) = ("cudaError_t e;\n", vec![0, 3]);
    let end = RENAMES.len();
    for edit in 0..10_000 {
        let extra = if edit % 7 == 6 { 0 } else { (client.text(&uri).len() - end) / line.len() + 1 };
        client.replace(
            &uri,
            end..if extra == 0 { client.text(&uri).len() } else { end },
            if extra == 0 { "" } else { line },
        );
        counts.push(3 + extra);
    }
    client.diagnostics(&uri);
    let published = client.seen("textDocument/publishDiagnostics");
    let versions: Vec<_> = published.iter().filter_map(|params| params["version"].as_u64()).collect();
    assert!(versions.is_sorted());
    for (params, version) in published.iter().zip(versions) {
        assert_eq!(
            params["diagnostics"].as_array().unwrap().len(),
            counts[version as usize],
            "version {version}"
        );
    }
}

#[test]
fn a_cancelled_conversion_writes_nothing_even_if_the_user_then_agrees() {
    let (project, mut client, uri) = editing();
    project.write("latin1.cu", LATIN1);
    let before = project.tree();
    client.held.push("window/showMessageRequest");
    let id = client.start_command("convertWorkspace", json!([]));
    let question = client.wait_for_message("window/showMessageRequest");
    client.notify("$/cancelRequest", json!({ "id": id }));
    assert_eq!(client.response(id)["error"]["code"], -32800);
    client.answer(&question, json!({ "title": "Convert" }));
    client.notify("$/cancelRequest", json!({ "id": "unknown" }));
    client.command("previewConversion", json!([]));
    assert_serves(&mut client, &uri);
    assert!(client.seen("workspace/applyEdit").is_empty());
    project.assert_is(&before);
}

#[test]
fn unanswered_requests_stall_nothing() {
    let (_project, mut client, uri) = editing();
    client.held.push("workspace/applyEdit");
    for _ in 0..200 {
        client.start_command("convertDocument", json!([{ "uri": uri }]));
    }
    client.wait_for(|client| (client.seen("workspace/applyEdit").len() == 200).then_some(()));
    assert_serves(&mut client, &uri);
    client.close_input();
    assert_eq!(client.exit_code(), Some(1));
}

#[test]
fn a_file_past_the_size_limit_is_refused_by_name() {
    let project = Project::new(&[]);
    std::fs::File::create(project.root.join("huge.cu"))
        .unwrap()
        .set_len(hipify_analysis::MAX_FILE_BYTES as u64 + 1)
        .unwrap();
    Client::start(&project).wait_for_codes(&project.uri("huge.cu"), &["not-analysed"]);
}

#[test]
fn exit_ends_the_server_while_its_input_is_open() {
    for (shuts_down, code) in [(true, 0), (false, 1)] {
        let (_project, mut client, _) = editing();
        if shuts_down {
            client.request("shutdown", Value::Null);
        }
        client.notify("exit", Value::Null);
        assert_eq!(client.exit_code(), Some(code));
    }
}

#[test]
fn a_request_before_initialize_is_refused() {
    let mut client = Client::spawn();
    let id = client.start_command("listTargets", json!([]));
    assert_eq!(client.response(id)["error"]["code"], -32002);
    client.request("initialize", json!({ "capabilities": {} }));
    assert!(client.command("listTargets", json!([]))["rocm"].as_array().unwrap().contains(&json!("6.4")));
}

#[test]
fn the_server_ends_with_the_process_that_the_client_named() {
    let mut editor = std::process::Command::new(crate::project::PROGRAM);
    let mut editor = editor.arg("serve").stdin(std::process::Stdio::piped()).spawn().unwrap();
    let mut client = Client::spawn();
    client.request("initialize", json!({ "processId": editor.id(), "capabilities": {} }));
    client.command("listTargets", json!([]));
    editor.kill().unwrap();
    assert_eq!(client.exit_code(), Some(1));
    editor.wait().unwrap();
}
