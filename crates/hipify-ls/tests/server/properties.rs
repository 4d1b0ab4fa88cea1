//! Whatever was typed, the server agrees with the command line on the text that results.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use url::Url;

use crate::client::{Client, line_starts};
use crate::project::{BLOCKED, Project, RENAMES, WARP};

const FRAGMENTS: &[&str] = &[
    "",
    "",
    "\n",
    "\r\n",
    "\r",
    "\x0C",
    " ",
    "é",
    "😀",
    "\u{2028}",
    "{",
    "}",
    "(",
    ")",
    ";",
    "/*",
    "*/",
    "//",
    "\"",
    "\\\n",
    "cuda",
    "Malloc",
    " cudaFree(p); ",
    "/* é😀 */ cudaStream_t s;",
    "k<<<1, 2>>>(p);",
    "<< <",
    " warpSize ",
    "__syncwarp();",
    "\n#include <cublas_v2.h>\n",
    "\n#if __CUDA_ARCH__ >= 700\n",
    "\n#ifdef __HIPCC__\n",
    "\n#else\n",
    "\n#endif\n",
    "\n#define M cudaSuccess\n",
    "int cudaMalloc;",
    "// hipify: ignore\n",
    "cudaEventCreate(&e, 0);",
    "asm(\"mov.u32 %0, %%laneid;\" : \"=r\"(x));",
    RENAMES,
    WARP,
    BLOCKED,
];

/// Where, how many characters go, and what comes.
type Typing = Vec<(Index, usize, &'static str)>;

fn typing() -> impl Strategy<Value = Typing> {
    let removed = prop_oneof![3 => Just(0usize), 2 => 1..30usize];
    prop::collection::vec((any::<Index>(), removed, select(FRAGMENTS)), 1..16)
}

fn type_into(utf8: bool, typing: &Typing) -> (Project, Client, Url) {
    let project = Project::new(&[
        ("src/a.cu", &[RENAMES, WARP].concat()),
        ("closed.cu", "/* 😀 */ cudaError_t e;\r\n"),
    ]);
    let encodings = json!({ "general": { "positionEncodings": [if utf8 { "utf-8" } else { "utf-16" }] } });
    let mut client = Client::start_with(&[&project], encodings);
    assert_eq!(client.utf8, utf8);
    let uri = client.open(project.uri("src/a.cu"));
    for (number, (at, removed, new)) in typing.iter().enumerate() {
        // An analysis between edits leaves trees for the next to reuse.
        if number % 3 != 2 {
            client.diagnostics(&uri);
        }
        let text = client.text(&uri);
        let splits_line_end = |at: usize| text[..at].ends_with('\r') && text[at..].starts_with('\n');
        let places: Vec<_> =
            (0..=text.len()).filter(|&at| text.is_char_boundary(at) && !splits_line_end(at)).collect();
        let start = at.index(places.len());
        client.replace(&uri, places[start]..places[(start + removed).min(places.len() - 1)], new);
    }
    (project, client, uri)
}

/// A copy in which the buffer is saved.
fn saved_copy(project: &Project, client: &Client, uri: &Url) -> Project {
    let copy = project.copy();
    copy.write("src/a.cu", client.text(uri));
    copy
}

fn as_finding(client: &Client, uri: &Url, diagnostic: &Value) -> Value {
    let (text, start) = (client.text(uri), client.bytes(uri, &diagnostic["range"]).start);
    let line = diagnostic["range"]["start"]["line"].as_u64().unwrap() as usize;
    let column = text[line_starts(text).nth(line).unwrap()..start].chars().count();
    let severity = ["", "error", "warning", "info"][diagnostic["severity"].as_u64().unwrap() as usize];
    json!([line + 1, column + 1, severity, diagnostic["code"], diagnostic["message"]])
}

proptest! {
    #![proptest_config(Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn findings_after_edits_equal_a_fresh_run(utf8: bool, typing in typing()) {
        let (project, mut client, uri) = type_into(utf8, &typing);
        let fresh = saved_copy(&project, &client, &uri).check("src/a.cu");
        let fields = |it: &Value| json!([it["line"], it["column"], it["severity"], it["code"], it["message"]]);
        let fresh: Vec<_> = fresh.iter().map(fields).collect();
        // The project's facts follow the buffer a moment later, and may correct the first answer.
        client.wait_for(|client| {
            let findings = client.current(&uri)?.iter().map(|diagnostic| as_finding(client, &uri, diagnostic));
            (findings.collect::<Vec<_>>() == fresh).then_some(())
        });
    }

    #[test]
    fn fix_all_equals_convert(utf8: bool, typing in typing()) {
        let (project, mut client, uri) = type_into(utf8, &typing);
        let expected = saved_copy(&project, &client, &uri).converted("src/a.cu");
        for action in client.actions(&uri, client.range(&uri, 0..0), json!(["source.fixAll.hipify"])) {
            client.perform(&action);
        }
        client.save_all();
        project.assert_is(&expected);
    }

    #[test]
    fn the_workspace_command_equals_convert(utf8: bool, typing in typing()) {
        let (project, mut client, uri) = type_into(utf8, &typing);
        let expected = saved_copy(&project, &client, &uri).converted(".");
        client.command("convertWorkspace", json!([]));
        client.save_all();
        project.assert_is(&expected);
    }
}
