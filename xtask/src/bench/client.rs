//! Just enough of an LSP client to time the server.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use serde_json::{Value, json};

use super::Bench;
use super::measure::megabytes;

const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    server: Child,
    input: ChildStdin,
    /// Each with the time when its last byte was read, so that our own parsing is not counted.
    messages: Receiver<(Instant, Vec<u8>)>,
    last_id: u64,
    /// Whether the server has said that its background work ended.
    pub has_scanned: bool,
}

impl Client {
    pub fn start(bench: &Bench, root: &Path) -> anyhow::Result<Self> {
        let mut command = bench.command(root, "serve");
        let mut server =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (input, output) =
            server.stdin.take().zip(server.stdout.take()).context("the server has no pipes")?;
        let (sender, messages) = mpsc::channel();
        let mut output = BufReader::new(output);
        std::thread::spawn(move || {
            while read_frame(&mut output).is_some_and(|body| sender.send((Instant::now(), body)).is_ok()) {}
        });
        let mut client = Self { server, input, messages, last_id: 0, has_scanned: false };
        let capabilities = json!({
            "experimental": { "hipifyStatus": true },
            "window": { "workDoneProgress": true },
            "workspace": { "applyEdit": true, "workspaceEdit": { "documentChanges": true } },
            // As VS Code and Neovim do, it lets the server work out an action's edit once that is chosen.
            "textDocument": {
                "codeAction": {
                    "codeActionLiteralSupport": { "codeActionKind": { "valueSet": [] } },
                    "dataSupport": true,
                    "resolveSupport": { "properties": ["edit"] },
                },
                "hover": { "contentFormat": ["markdown"] },
                "publishDiagnostics": { "relatedInformation": true, "codeDescriptionSupport": true },
            },
        });
        let folders = json!([{ "uri": uri(root), "name": "bench" }]);
        client.request("initialize", json!({ "capabilities": capabilities, "workspaceFolders": folders }))?;
        client.notify("initialized", json!({}))?;
        Ok(client)
    }

    pub fn notify(&mut self, method: &str, params: Value) -> anyhow::Result<()> {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }))
    }

    /// The time until an answer that is neither an error nor empty.
    pub fn request(&mut self, method: &str, params: Value) -> anyhow::Result<Duration> {
        self.last_id += 1;
        let (id, start) = (self.last_id, Instant::now());
        self.send(&json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }))?;
        let (end, answer) =
            self.wait_for(|message| message["id"] == id && message.get("method").is_none())?;
        ensure!(!answer["result"].is_null() && answer["result"] != json!([]), "{method} got {answer}");
        Ok(end - start)
    }

    /// When the diagnostics of this version arrived.
    pub fn diagnostics(&mut self, uri: &str, version: u64) -> anyhow::Result<Instant> {
        let is_wanted =
            |message: &Value| message["params"]["uri"] == uri && message["params"]["version"] == version;
        let (end, message) = self.wait_for(is_wanted)?;
        ensure!(message["params"]["diagnostics"][0].is_object(), "the server found nothing in {uri}");
        Ok(end)
    }

    /// When the status of a finished scan counted this many errors.
    pub fn errors(&mut self, count: usize) -> anyhow::Result<Instant> {
        let is_wanted =
            |message: &Value| message["params"]["scan"] == "done" && message["params"]["errors"] == count;
        Ok(self.wait_for(is_wanted)?.0)
    }

    /// Waits for the end of the background work, which a small workspace may never announce.
    pub fn settle(&mut self) -> anyhow::Result<()> {
        while let Ok((_, body)) =
            self.messages.recv_timeout(Duration::from_secs(if self.has_scanned { 1 } else { 3 }))
        {
            self.handle(&body)?;
        }
        Ok(())
    }

    /// Resident memory in MB.
    pub fn memory(&self) -> anyhow::Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.server.id()))?;
        let line =
            status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("the server has ended")?;
        Ok(megabytes(line.trim_end_matches("kB").trim().parse::<usize>()? * 1024))
    }

    fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> anyhow::Result<(Instant, Value)> {
        loop {
            let (time, body) = self.messages.recv_timeout(PATIENCE).context("the server did not answer")?;
            let message = self.handle(&body)?;
            if is_wanted(&message) {
                return Ok((time, message));
            }
        }
    }

    fn handle(&mut self, body: &[u8]) -> anyhow::Result<Value> {
        let message: Value = serde_json::from_slice(body)?;
        self.has_scanned |= message["method"] == "$/progress" && message["params"]["value"]["kind"] == "end";
        if let (Some(id), Some(_)) = (message.get("id"), message.get("method")) {
            self.send(&json!({ "jsonrpc": "2.0", "id": id, "result": null }))?;
        }
        Ok(message)
    }

    fn send(&mut self, message: &Value) -> anyhow::Result<()> {
        let body = message.to_string();
        Ok(self.input.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
}

/// Scratch paths need no escaping.
pub fn uri(path: &Path) -> String {
    format!("file://{}", path.display())
}

fn read_frame(output: &mut BufReader<ChildStdout>) -> Option<Vec<u8>> {
    let headers = output.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let length = headers.filter_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok()).last()?;
    let mut body = vec![0; length];
    output.read_exact(&mut body).ok().map(|()| body)
}
