//! The editor's settings: the keys of `hipify.toml`, which they override, and one of the server's own.

use hipify_workspace::Config;
use serde_json::Value;

/// Keys that belong to the editors' own clients.
const CLIENT_KEYS: [&str; 2] = ["server", "trace"];

#[derive(Clone, Debug, PartialEq)]
pub struct EditorSettings {
    /// The error stops conversions, as a broken `hipify.toml` does.
    pub overrides: Result<Config, String>,
    pub workspace_diagnostics: bool,
}

impl EditorSettings {
    /// `json` is the `hipify` section.
    pub fn of(json: &Value) -> Self {
        let mut keys = json.as_object().cloned().unwrap_or_default();
        // VS Code has no "unset" for a string.
        keys.retain(|key, value| !CLIENT_KEYS.contains(&key.as_str()) && value != "");
        let workspace_diagnostics = keys.remove("workspaceDiagnostics") != Some(false.into());
        let overrides = Config::from_json(keys.into()).map_err(|error| error.to_string());
        Self { overrides, workspace_diagnostics }
    }
}
