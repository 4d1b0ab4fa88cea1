//! Clients that support little of LSP.

use serde_json::{Value, json};

use crate::client::Client;
use crate::project::{Project, RENAMES, WARP};

#[test]
fn a_client_without_literals_gets_commands_that_do_the_same() {
    let project = Project::new(&[("a.cu", WARP)]);
    let expected = project.converted(".");
    let mut client = Client::start_with(&[&project], json!({ "textDocument": {} }));
    let uri = client.open(project.uri("a.cu"));
    let commands = client.actions(&uri, client.cursor(&uri, "__ballot"), Value::Null);
    assert!(commands.iter().all(|command| command["command"].is_string() && command["edit"].is_null()));

    let convert_file = commands.iter().find(|command| command["title"] == "Convert file to HIP").unwrap();
    client.request("workspace/executeCommand", convert_file.clone());
    client.save_all();
    project.assert_is(&expected);
    assert!(client.command_error("applyAction", convert_file["arguments"].clone()).contains("changed"));
}

#[test]
fn optional_fields_go_only_to_clients_that_name_them() {
    let text = "#include <hip/hip_runtime.h>\nvoid report(cudaError_t) {}\nvoid report(CUresult) {}\n";
    let project = Project::new(&[("a.cu", text)]);
    let literals = json!({ "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } } });
    let workspace = json!({ "applyEdit": true, "workspaceEdit": { "documentChanges": true } });
    let capabilities = json!({ "textDocument": { "codeAction": literals }, "workspace": workspace });
    let mut client = Client::start_with(&[&project], capabilities);
    let uri = client.open(project.uri("a.cu"));
    assert!(!client.diagnostics(&uri).is_empty());
    let cursor = client.cursor(&uri, "Error_t");
    assert!(!client.actions(&uri, cursor.clone(), Value::Null).is_empty());
    let hover = client.request(
        "textDocument/hover",
        json!({ "textDocument": { "uri": uri }, "position": cursor["start"] }),
    );
    assert_eq!(hover["contents"]["kind"], "plaintext");
    let text = hover["contents"]["value"].as_str().unwrap();
    assert!(text.contains(": https://") && !text.contains("**") && !text.contains("]("), "{text}");
    client.command("convertWorkspace", json!([{ "review": true }]));

    let sent = json!(client.log).to_string();
    for field in ["relatedInformation", "codeDescription", "isPreferred", "data", "annotationId"] {
        assert!(!sent.contains(&format!("\"{field}\"")), "{field}");
    }
}

#[test]
fn a_client_that_applies_no_edits_has_its_files_converted_on_disk() {
    let project = Project::new(&[("a.cu", RENAMES), ("b.cu", WARP)]);
    let (before, expected) = (project.tree(), project.converted("."));
    let mut client = Client::start_with(&[&project], json!({ "workspace": {} }));
    let uri = client.open(project.uri("a.cu"));
    client.replace(&uri, 0..0, "\n");
    assert!(client.command_error("convertWorkspace", json!([])).contains("Save a.cu first"));
    client.set_text(&uri, RENAMES);
    client.command("convertWorkspace", json!([]));
    project.assert_is(&expected);
    client.command("undoConversion", json!([]));
    project.assert_is(&before);
    assert!(client.seen("workspace/applyEdit").is_empty());
}
