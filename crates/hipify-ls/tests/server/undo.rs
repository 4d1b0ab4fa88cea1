//! Undo after an editor has not written what was planned, and the editor's own undo.

use serde_json::{Value, json};

use crate::client::Client;
use crate::project::{Project, RENAMES, WARP};

const DOT: &str = "__device__ int dot() { return __dp4a(1, 2, 3); }\n";

fn untidy() -> Project {
    Project::new(&[
        ("a.cu", &RENAMES.replace(";\n", ";  \n")),
        ("b.cu", &format!("// b \n{RENAMES}")),
        ("warp.cu", WARP),
    ])
}

/// Runs a command, and lets `edit` play the editor that is asked to apply its edit.
fn run_with_editor(client: &mut Client, command: &str, edit: impl FnOnce(&mut Client, Value)) {
    client.held = vec!["workspace/applyEdit"];
    client.log.clear();
    let id = client.start_command(command, json!([{ "review": true }]));
    let request = client.wait_for_message("workspace/applyEdit");
    edit(client, request["params"]["edit"].clone());
    client.answer(&request, json!({ "applied": true }));
    assert_eq!(client.response(id)["error"], Value::Null);
}

fn apply_and_save_trimmed(client: &mut Client, edit: Value) {
    client.apply(&edit);
    for change in edit["documentChanges"].as_array().unwrap() {
        client.save_trimmed(&change["textDocument"]["uri"].as_str().unwrap().parse().unwrap());
    }
}

/// Waits until the server has acted on all edits so far.
fn settle(client: &mut Client) {
    client.command("remainingWork", json!([]));
}

#[test]
fn saves_that_trim_are_undone_to_the_byte() {
    let project = untidy();
    let before = project.tree();
    let mut client = Client::start(&project);
    run_with_editor(&mut client, "convertWorkspace", apply_and_save_trimmed);
    assert!(client.last_message().starts_with("Converted 3 files."), "{}", client.last_message());
    client.close(&project.uri("b.cu"));
    run_with_editor(&mut client, "undoConversion", apply_and_save_trimmed);
    assert_eq!(client.last_message(), "Restored 3 files.");
    project.assert_is(&before);
}

#[test]
fn a_later_save_that_trims_is_no_edit_but_one_that_adds_code_is() {
    let project = untidy();
    let original = project.read("a.cu");
    let mut client = Client::start(&project);
    client.command("convertWorkspace", json!([]));
    client.replace(&project.uri("b.cu"), 0..0, "int later;\n");
    for uri in ["a.cu", "b.cu", "warp.cu"].map(|path| project.uri(path)) {
        client.save_trimmed(&uri);
        client.close(&uri);
    }
    client.command("undoConversion", json!([]));
    assert_eq!(project.read("a.cu"), original);
    assert!(project.read("b.cu").starts_with("int later;") && client.last_message().contains("b.cu"));
}

#[test]
fn unticked_edits_are_neither_counted_nor_recorded() {
    for saves in [true, false] {
        let project = untidy();
        let before = project.tree();
        let mut client = Client::start(&project);
        run_with_editor(&mut client, "convertWorkspace", |client, mut edit| {
            let files = edit["documentChanges"].as_array_mut().unwrap();
            files.pop();
            files[0]["edits"].as_array_mut().unwrap().pop();
            client.apply(&edit);
            if saves {
                client.save_all();
            }
        });
        assert!(
            client.last_message().starts_with("Converted 2 of 3 files. Left: "),
            "{}",
            client.last_message()
        );
        assert!(!project.root.join("hipify_support.h").exists());
        client.held.clear();
        client.command("undoConversion", json!([]));
        assert_eq!(client.last_message(), "Restored 2 files.");
        client.save_all();
        project.assert_is(&before);
    }
}

#[test]
fn the_support_header_follows_the_editors_undo_and_redo() {
    let project = Project::new(&[("warp.cu", WARP), ("dot.cu", DOT)]);
    let header = || std::fs::read_to_string(project.root.join("hipify_support.h")).ok();
    let mut client = Client::start(&project);
    let (warp, dot) = (client.open(project.uri("warp.cu")), client.open(project.uri("dot.cu")));
    client.command("convertDocument", json!([{ "uri": warp }]));
    let (converted, for_warp) = (client.text(&warp).to_owned(), header());
    let fix_all = client.actions(&dot, client.cursor(&dot, "__dp4a"), json!(["source.fixAll"])).remove(0);
    client.perform(&fix_all);
    assert!(for_warp.is_some() && header() != for_warp);

    for (uri, text, expected) in
        [(&dot, DOT, &for_warp), (&warp, WARP, &None), (&warp, &converted, &for_warp)]
    {
        client.set_text(uri, text);
        settle(&mut client);
        assert_eq!(&header(), expected, "{text}");
    }
    client.close(&warp);
    settle(&mut client);
    assert_eq!(header(), None);
}

#[test]
fn the_support_header_stays_while_any_file_needs_it() {
    let project = Project::new(&[("a.cu", WARP), ("b.cu", WARP), ("c.cu", WARP)]);
    let has_header = |client: &mut Client| {
        settle(client);
        project.root.join("hipify_support.h").exists()
    };
    let mut client = Client::start(&project);
    let [a, b] = ["a.cu", "b.cu"].map(|path| client.open(project.uri(path)));
    for uri in [&a, &b] {
        client.command("convertDocument", json!([{ "uri": uri }]));
    }
    client.set_text(&a, WARP);
    assert!(has_header(&mut client), "another buffer has the fix");
    client.save_trimmed(&b);
    client.set_text(&b, WARP);
    assert!(has_header(&mut client), "the saved file has the fix");
    client.save_trimmed(&b);
    assert!(!has_header(&mut client));

    client.command("convertDocument", json!([{ "uri": a }]));
    project.run(&["convert", "--in-place", "c.cu"]);
    client.set_text(&a, WARP);
    assert!(has_header(&mut client), "the command line has converted another file");
}

#[test]
fn a_workspace_conversion_is_not_taken_for_a_redo() {
    let project = Project::new(&[("warp.cu", WARP)]);
    let before = project.tree();
    let mut client = Client::start(&project);
    let uri = client.open(project.uri("warp.cu"));
    client.command("convertDocument", json!([{ "uri": uri }]));
    client.set_text(&uri, WARP);
    run_with_editor(&mut client, "convertWorkspace", |client, edit| {
        client.apply(&edit);
        settle(client);
    });
    client.held.clear();
    client.command("undoConversion", json!([]));
    project.assert_is(&before);
}
