//! A small editor that speaks LSP to the real program.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use url::Url;

use crate::project::{PROGRAM, Project};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    server: Child,
    input: Option<ChildStdin>,
    output: Receiver<Value>,
    next_id: u64,
    pub utf8: bool,
    /// The version and text of each open document.
    pub buffers: HashMap<Url, (i64, String)>,
    /// The last `publishDiagnostics` of each file.
    pub published: HashMap<Url, Value>,
    /// Every message from the server.
    pub log: Vec<Value>,
    /// Requests of these methods are left for the test to answer.
    pub held: Vec<&'static str>,
}

impl Client {
    pub fn spawn() -> Self {
        let mut command = Command::new(PROGRAM);
        command.arg("serve").env("HIPIFY_LOG", "off").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let mut frames = BufReader::new(server.stdout.take().unwrap());
        let (sender, output) = mpsc::channel();
        std::thread::spawn(
            move || while read_frame(&mut frames).is_some_and(|it| sender.send(it).is_ok()) {},
        );
        let (buffers, published, log, held) = Default::default();
        Self {
            input: server.stdin.take(),
            server,
            output,
            next_id: 0,
            utf8: false,
            buffers,
            published,
            log,
            held,
        }
    }

    pub fn start(project: &Project) -> Self {
        Self::start_with(&[project], json!({}))
    }

    /// `more` adds capabilities, or replaces groups of them.
    pub fn start_with(projects: &[&Project], more: Value) -> Self {
        let mut capabilities = json!({
            "workspace": {
                "applyEdit": true,
                "workspaceEdit": { "documentChanges": true, "changeAnnotationSupport": {} },
            },
            "textDocument": {
                "codeAction": {
                    "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } },
                    "dataSupport": true,
                },
                "hover": { "contentFormat": ["markdown"] },
                "publishDiagnostics": { "relatedInformation": true, "codeDescriptionSupport": true },
            },
            "window": { "workDoneProgress": true },
            "experimental": { "hipifyStatus": true },
        });
        capabilities.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        let folders: Vec<_> = projects.iter().map(|it| json!({ "uri": it.uri(""), "name": "" })).collect();
        let mut client = Self::spawn();
        let result = client
            .request("initialize", json!({ "capabilities": capabilities, "workspaceFolders": folders }));
        client.utf8 = result["capabilities"]["positionEncoding"] == "utf-8";
        client.notify("initialized", json!({}));
        client
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send_body(&mut self, body: &[u8]) {
        self.send_bytes(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat());
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.send_body(message.to_string().as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    pub fn answer(&mut self, request: &Value, result: Value) {
        self.send(json!({ "id": request["id"], "result": result }));
    }

    /// Sends a request, and returns its id.
    pub fn ask(&mut self, method: &str, params: Value) -> u64 {
        self.next_id += 1;
        self.send(json!({ "id": self.next_id, "method": method, "params": params }));
        self.next_id
    }

    #[track_caller]
    pub fn response(&mut self, id: u64) -> Value {
        self.wait_for(|client| {
            client.log.iter().rfind(|it| it["id"] == id && it["method"].is_null()).cloned()
        })
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let response = self.response(id);
        assert!(response["error"].is_null(), "{response}");
        response["result"].clone()
    }

    pub fn start_command(&mut self, name: &str, arguments: Value) -> u64 {
        self.ask(
            "workspace/executeCommand",
            json!({ "command": format!("hipify.{name}"), "arguments": arguments }),
        )
    }

    #[track_caller]
    pub fn command(&mut self, name: &str, arguments: Value) -> Value {
        self.request(
            "workspace/executeCommand",
            json!({ "command": format!("hipify.{name}"), "arguments": arguments }),
        )
    }

    #[track_caller]
    pub fn command_error(&mut self, name: &str, arguments: Value) -> String {
        let id = self.start_command(name, arguments);
        self.response(id)["error"]["message"].as_str().expect("the command fails").to_owned()
    }

    /// Takes the server's messages until `found` has an answer.
    #[track_caller]
    pub fn wait_for<T>(&mut self, found: impl Fn(&Self) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(found) = found(self) {
                return found;
            }
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(message) => self.receive(message),
                Err(why) => panic!(
                    "{why}; the last messages were {}",
                    json!(self.log.iter().rev().take(8).collect::<Vec<_>>())
                ),
            }
        }
    }

    /// The parameters of the messages of one method so far.
    pub fn seen(&self, method: &str) -> Vec<&Value> {
        self.log
            .iter()
            .filter(|message| message["method"] == method)
            .map(|message| &message["params"])
            .collect()
    }

    #[track_caller]
    pub fn wait_for_message(&mut self, method: &str) -> Value {
        self.wait_for(|client| client.log.iter().rfind(|message| message["method"] == method).cloned())
    }

    /// Returns the status that follows the scan.
    #[track_caller]
    pub fn wait_for_scan(&mut self) -> Value {
        self.wait_for(|client| {
            client.seen("hipify/status").pop().filter(|status| status["scan"] == "done").cloned()
        })
    }

    /// The diagnostics of a closed file, or of an open one's current version.
    pub fn current(&self, uri: &Url) -> Option<&Vec<Value>> {
        let version = json!(self.buffers.get(uri).map(|buffer| buffer.0));
        self.published.get(uri).filter(|params| params["version"] == version)?["diagnostics"].as_array()
    }

    #[track_caller]
    pub fn diagnostics(&mut self, uri: &Url) -> Vec<Value> {
        self.wait_for(|client| client.current(uri).cloned())
    }

    #[track_caller]
    pub fn wait_for_codes(&mut self, uri: &Url, codes: &[&str]) {
        self.wait_for(|client| client.current(uri)?.iter().map(|it| &it["code"]).eq(codes).then_some(()));
    }

    fn receive(&mut self, message: Value) {
        let params = &message["params"];
        match message["method"].as_str() {
            Some("textDocument/publishDiagnostics") => {
                drop(self.published.insert(uri_of(params), params.clone()))
            }
            Some(method) if message["id"].is_null() || self.held.contains(&method) => {}
            Some("workspace/applyEdit") => {
                self.apply(&params["edit"]);
                self.answer(&message, json!({ "applied": true }));
            }
            Some("window/showMessageRequest") => self.answer(&message, params["actions"][0].clone()),
            Some(_) => self.answer(&message, Value::Null),
            None => {}
        }
        self.log.push(message);
    }

    pub fn open_text(&mut self, uri: &Url, language: &str, text: &str) {
        self.buffers.insert(uri.clone(), (1, text.into()));
        let document = json!({ "uri": uri, "languageId": language, "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    /// As VS Code does: any file is taken for UTF-8, and a byte-order mark is not sent.
    pub fn open(&mut self, uri: Url) -> Url {
        let bytes = std::fs::read(uri.to_file_path().unwrap()).unwrap();
        self.open_text(&uri, "plaintext", String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}'));
        uri
    }

    pub fn close(&mut self, uri: &Url) {
        self.buffers.remove(uri);
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    }

    pub fn text(&self, uri: &Url) -> &str {
        &self.buffers[uri].1
    }

    pub fn replace(&mut self, uri: &Url, bytes: std::ops::Range<usize>, new: &str) {
        let range = self.range(uri, bytes.clone());
        let (version, text) = self.buffers.get_mut(uri).unwrap();
        text.replace_range(bytes, new);
        *version += 1;
        let params = json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [{ "range": range, "text": new }] });
        self.notify("textDocument/didChange", params);
    }

    /// Saves the buffers that differ from what was read.
    pub fn save_all(&mut self) {
        for (uri, (_, text)) in self.buffers.iter().filter(|(_, (version, _))| *version > 1) {
            let path = uri.to_file_path().unwrap();
            let has_mark = std::fs::read(&path).is_ok_and(|bytes| bytes.starts_with("\u{FEFF}".as_bytes()));
            std::fs::write(path, format!("{}{text}", if has_mark { "\u{FEFF}" } else { "" })).unwrap();
        }
    }

    /// Saves one buffer with its lines trimmed, as many editors do.
    pub fn save_trimmed(&mut self, uri: &Url) {
        let trimmed: String = self.text(uri).lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
        self.set_text(uri, &trimmed);
        std::fs::write(uri.to_file_path().unwrap(), trimmed).unwrap();
        self.notify("textDocument/didSave", json!({ "textDocument": { "uri": uri } }));
    }

    pub fn set_text(&mut self, uri: &Url, text: &str) {
        self.replace(uri, 0..self.text(uri).len(), text);
    }

    pub fn last_message(&self) -> String {
        self.seen("window/showMessage").pop().unwrap()["message"].as_str().unwrap().into()
    }

    /// Opens the files that are closed, and saves none.
    pub fn apply(&mut self, edit: &Value) {
        for change in edit["documentChanges"].as_array().unwrap() {
            let uri = uri_of(&change["textDocument"]);
            assert_eq!(
                change["textDocument"]["version"],
                json!(self.buffers.get(&uri).map(|buffer| buffer.0))
            );
            if !self.buffers.contains_key(&uri) {
                self.open(uri.clone());
            }
            let edits =
                change["edits"].as_array().unwrap().iter().filter(|edit| edit["annotationId"].is_null());
            let edits: Vec<_> =
                edits.map(|edit| (self.bytes(&uri, &edit["range"]), &edit["newText"])).collect();
            assert!(edits.is_sorted_by(|a, b| a.0.end <= b.0.start), "edits overlap: {change}");
            edits.into_iter().rev().for_each(|(bytes, new)| self.replace(&uri, bytes, new.as_str().unwrap()));
        }
    }

    /// The empty range before the first `needle`.
    pub fn cursor(&self, uri: &Url, needle: &str) -> Value {
        let at = self.text(uri).find(needle).unwrap();
        self.range(uri, at..at)
    }

    pub fn actions(&mut self, uri: &Url, range: Value, only: Value) -> Vec<Value> {
        let params = json!({ "textDocument": { "uri": uri }, "range": range, "context": { "diagnostics": [], "only": only } });
        serde_json::from_value(self.request("textDocument/codeAction", params)).unwrap()
    }

    pub fn perform(&mut self, action: &Value) {
        if action["edit"].is_object() {
            self.apply(&action["edit"]);
        }
        if action["command"].is_object() {
            self.request("workspace/executeCommand", action["command"].clone());
        }
    }

    pub fn range(&self, uri: &Url, bytes: std::ops::Range<usize>) -> Value {
        let text = self.text(uri);
        let position = |at: usize| {
            let starts: Vec<_> = line_starts(text).take_while(|start| *start <= at).collect();
            let before = &text[starts[starts.len() - 1]..at];
            let character = if self.utf8 { before.len() } else { before.encode_utf16().count() };
            json!({ "line": starts.len() - 1, "character": character })
        };
        json!({ "start": position(bytes.start), "end": position(bytes.end) })
    }

    pub fn bytes(&self, uri: &Url, range: &Value) -> std::ops::Range<usize> {
        let text = self.text(uri);
        let offset = |position: &Value| {
            let start = line_starts(text).nth(position["line"].as_u64().unwrap() as usize).unwrap();
            let (mut at, mut left) = (start, position["character"].as_u64().unwrap() as usize);
            while left > 0 {
                let next = text[at..].chars().next().unwrap();
                at += next.len_utf8();
                left -= if self.utf8 { next.len_utf8() } else { next.len_utf16() };
            }
            at
        };
        offset(&range["start"])..offset(&range["end"])
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        let deadline = Instant::now() + PATIENCE;
        while self.server.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "the server is still running");
            std::thread::sleep(Duration::from_millis(10));
        }
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

pub fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends = text.match_indices(['\r', '\n']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
    [0].into_iter().chain(ends.map(|(at, _)| at + 1))
}

fn uri_of(holder: &Value) -> Url {
    holder["uri"].as_str().unwrap().parse().unwrap()
}

fn read_frame(frames: &mut impl BufRead) -> Option<Value> {
    let mut lines = frames.by_ref().lines();
    let length = lines.next()?.ok()?.strip_prefix("Content-Length: ").unwrap().parse().unwrap();
    assert_eq!(lines.next()?.ok()?, "");
    serde_json::from_reader(frames.take(length)).ok()
}
