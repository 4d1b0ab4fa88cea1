use serde_json::{Value, json};

use crate::client::Client;
use crate::project::{BLOCKED, LATIN1, Project, RENAMES, WARP};

fn sample() -> Project {
    let marked = format!("\u{FEFF}{}", RENAMES.replace('\n', "\r\n"));
    Project::new(&[("a.cu", RENAMES), ("src/é [1].cu", &marked), ("src/warp.cu", WARP), ("b.cu", BLOCKED)])
}

fn convert(client: &mut Client) {
    client.request("workspace/executeCommand", json!({ "command": "hipify.convertWorkspace" }));
}

#[test]
fn a_small_workspace_comes_as_one_edit_and_is_undone() {
    let project = sample();
    let (before, expected) = (project.tree(), project.converted("."));
    let mut client = Client::start(&project);
    convert(&mut client);
    assert_eq!(
        (client.seen("workspace/applyEdit").len(), client.seen("window/showMessageRequest").len()),
        (1, 0)
    );
    assert!(client.last_message().contains("Converted 3 files") && client.last_message().contains("1 error"));
    client.save_all();
    project.assert_is(&expected);

    client.command("undoConversion", json!([]));
    client.save_all();
    project.assert_is(&before);
    assert!(client.command_error("undoConversion", json!([])).contains("no conversion"));
}

#[test]
fn the_command_line_undoes_what_the_editor_converted() {
    let project = sample();
    let before = project.tree();
    let mut client = Client::start(&project);
    client.open(project.uri("src/é [1].cu"));
    convert(&mut client);
    client.save_all();
    project.run(&["undo"]);
    project.assert_is(&before);
}

#[test]
fn unsaved_buffers_win_over_the_disk() {
    let project = sample();
    let before = project.tree();
    let mut client = Client::start(&project);
    let (edited, new) = (client.open(project.uri("a.cu")), project.uri("new.cu"));
    client.replace(&edited, 0..0, "cudaStream_t unsaved;\n");
    client.open_text(&new, "cuda", RENAMES);
    convert(&mut client);
    assert!(client.text(&edited).contains("hipStream_t unsaved;") && client.text(&new).contains("hipFree"));
    assert_eq!(project.read("a.cu"), RENAMES);

    client.command("undoConversion", json!([]));
    assert_eq!(client.text(&edited), format!("cudaStream_t unsaved;\n{RENAMES}"));
    assert_eq!(client.text(&new), RENAMES);
    project.assert_is(&before);
}

#[test]
fn undo_spares_later_edits() {
    let project = sample();
    let mut client = Client::start(&project);
    convert(&mut client);
    client.save_all();
    let uri = project.uri("src/warp.cu");
    client.replace(&uri, 0..0, "// later\n");
    assert!(client.command_error("undoConversion", json!([])).contains("warp.cu has unsaved changes"));
    client.save_all();
    client.command("undoConversion", json!([]));
    assert!(client.last_message().contains("warp.cu"));
    assert!(client.text(&uri).starts_with("// later\n") && project.root.join("hipify_support.h").exists());
    assert_eq!(client.text(&project.uri("a.cu")), RENAMES);
}

#[test]
fn beyond_a_hundred_closed_files_the_server_writes_after_one_question() {
    for (files, questions) in [(100, 0), (101, 1)] {
        let project = Project::new(&[("open.cu", RENAMES)]);
        (0..files).for_each(|number| project.write(format!("{number}.cu"), RENAMES));
        let expected = project.converted(".");
        let mut client = Client::start(&project);
        client.open(project.uri("open.cu"));
        convert(&mut client);
        assert_eq!(client.seen("window/showMessageRequest").len(), questions);
        assert_eq!(client.buffers.len(), if questions == 0 { 101 } else { 1 });
        assert_eq!(project.read("open.cu"), RENAMES);
        client.save_all();
        project.assert_is(&expected);
    }
}

#[test]
fn files_that_editors_damage_are_written_by_the_server() {
    let project = Project::new(&[("a.cu", RENAMES), ("mixed.cu", &RENAMES.replacen('\n', "\r\n", 2))]);
    project.write("closed.cu", LATIN1);
    project.write("open.cu", LATIN1);
    let (before, expected) = (project.tree(), project.converted("."));
    let mut client = Client::start(&project);
    client.open(project.uri("open.cu"));
    convert(&mut client);
    assert_eq!(client.seen("workspace/applyEdit")[0]["edit"]["documentChanges"].as_array().unwrap().len(), 1);
    client.save_all();
    project.assert_is(&expected);

    client.close(&project.uri("open.cu"));
    client.command("undoConversion", json!([]));
    client.save_all();
    project.assert_is(&before);
}

#[test]
fn a_misread_file_with_unsaved_changes_is_left_alone() {
    let project = Project::new(&[]);
    project.write("a.cu", LATIN1);
    let before = project.tree();
    let mut client = Client::start(&project);
    let uri = client.open(project.uri("a.cu"));
    client.replace(&uri, 0..0, "int x;\n");
    convert(&mut client);
    assert!(client.seen("workspace/applyEdit").is_empty() && client.last_message().contains("encoding"));
    project.assert_is(&before);
}

#[test]
fn saying_no_changes_nothing() {
    for (method, answer) in
        [("window/showMessageRequest", Value::Null), ("workspace/applyEdit", json!({ "applied": false }))]
    {
        let project = sample();
        project.write("latin1.cu", LATIN1);
        let before = project.tree();
        let mut client = Client::start(&project);
        client.held.push(method);
        let id = client.start_command("convertWorkspace", json!([]));
        let question = client.wait_for_message(method);
        client.answer(&question, answer);
        client.response(id);
        project.assert_is(&before);
        assert!(client.command_error("undoConversion", json!([])).contains("no conversion"));
    }
}

#[test]
fn changes_made_while_the_question_is_open_are_kept() {
    let project = sample();
    project.write("latin1.cu", LATIN1);
    let mut client = Client::start(&project);
    client.held.push("window/showMessageRequest");
    let id = client.start_command("convertWorkspace", json!([]));
    let question = client.wait_for_message("window/showMessageRequest");
    let uri = client.open(project.uri("a.cu"));
    client.replace(&uri, 0..0, "// typed meanwhile\n");
    client.save_all();
    project.write("src/warp.cu", format!("// pulled meanwhile\n{WARP}"));
    let expected = project.converted(".");
    client.answer(&question, json!({ "title": "Convert" }));
    client.response(id);
    client.save_all();
    project.assert_is(&expected);
}

#[test]
fn a_second_conversion_does_not_start_during_the_first() {
    let project = sample();
    let mut client = Client::start(&project);
    client.held.push("workspace/applyEdit");
    client.start_command("convertWorkspace", json!([]));
    client.wait_for_message("workspace/applyEdit");
    assert!(client.command_error("convertWorkspace", json!([])).ends_with("apply or discard that first."));
}

#[test]
fn several_folders_are_converted_once_each_and_outside_files_never() {
    let (first, outside) = (sample(), sample());
    let nested = first.subfolder("src");
    nested.write("hipify.toml", "rocm = \"6.4\"\n");
    let second = sample();
    let expected = second.converted(".");
    let mut client = Client::start_with(&[&first, &nested, &second], json!({}));
    let stranger = client.open(outside.uri("a.cu"));
    convert(&mut client);
    client.save_all();
    second.assert_is(&expected);
    assert!(
        first.read("a.cu").contains("hipFree") && first.read("src/warp.cu").contains("\"hipify_support.h\"")
    );
    assert!(!first.root.join("hipify_support.h").exists());
    assert_eq!(client.text(&stranger), RENAMES);
}

#[test]
fn without_a_folder_only_the_open_files_are_converted() {
    let project = sample();
    std::fs::remove_file(project.root.join("hipify.toml")).unwrap();
    let mut client = Client::start_with(&[], json!({}));
    let uri = client.open(project.uri("src/warp.cu"));
    convert(&mut client);
    assert!(client.buffers.len() == 1 && client.text(&uri).contains("\"hipify_support.h\""));
    assert!(project.root.join("src/hipify_support.h").exists());
}

#[test]
fn renamed_files_are_written_by_the_server() {
    let project = sample();
    project.write("hipify.toml", "rocm = \"6.4\"\nrename-files = true\n");
    let expected = project.converted(".");
    let mut client = Client::start(&project);
    let (old, new) = (client.open(project.uri("a.cu")), project.uri("a.hip"));
    let renamed = client.command("convertWorkspace", json!([]))["renamed"].clone();
    assert!(renamed.as_array().unwrap().contains(&json!({ "oldUri": old, "newUri": new })), "{renamed}");
    project.assert_is(&expected);

    client.wait_for_codes(&old, &[]);
    convert(&mut client);
    assert!(client.last_message().contains("Nothing is left"));
    project.assert_is(&expected);

    let renamed = client.command("undoConversion", json!([]))["renamed"].clone();
    assert!(renamed.as_array().unwrap().contains(&json!({ "oldUri": new, "newUri": old })), "{renamed}");
    client.wait_for_codes(&old, &["include", "rename", "rename"]);
}

#[test]
fn a_file_that_was_deleted_under_its_tab_is_not_brought_back() {
    let project = Project::new(&[("a.cu", RENAMES)]);
    let mut client = Client::start(&project);
    let uri = client.open(project.uri("a.cu"));
    client.wait_for_scan();
    std::fs::remove_file(project.root.join("a.cu")).unwrap();
    client.wait_for_codes(&uri, &[]);
    convert(&mut client);
    assert!(client.seen("workspace/applyEdit").is_empty());
}

#[test]
fn the_preview_the_report_and_the_remaining_work_change_nothing() {
    let project = sample();
    let before = project.tree();
    let mut client = Client::start(&project);
    assert_eq!(
        client.command("previewConversion", json!([])),
        String::from_utf8(project.run(&["convert"])).unwrap()
    );
    let uri = client.open(project.uri("a.cu"));
    assert_eq!(
        client.command("previewConversion", json!([{ "uri": uri }])),
        String::from_utf8(project.run(&["convert", "a.cu"])).unwrap()
    );
    assert!(
        client
            .command("report", json!([]))
            .as_str()
            .unwrap()
            .contains("cudaGraphicsVDPAURegisterVideoSurface")
    );
    let work = client.command("remainingWork", json!([]));
    assert_eq!((work.as_array().unwrap().len(), &work[0]["uri"]), (1, &json!(project.uri("b.cu"))));
    project.assert_is(&before);
}

#[test]
fn an_editor_with_another_encoding_gets_only_ascii_files() {
    let project = Project::new(&[("a.cu", RENAMES), ("b.cu", "/* é */ cudaError_t e;\n")]);
    let expected = project.converted(".");
    let mut client = Client::start(&project);
    client.command("convertWorkspace", json!([{ "otherEncoding": true }]));
    assert_eq!(Vec::from_iter(client.buffers.keys()), [&project.uri("a.cu")]);
    client.save_all();
    project.assert_is(&expected);
}
