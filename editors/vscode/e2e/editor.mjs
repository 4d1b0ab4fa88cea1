// VS Code as code-server in Chromium, with the .vsix installed. `cargo xtask e2e` sets the environment.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** Only a failing test waits this long. */
const PATIENCE = 120_000;

const SETTINGS = {
  // The browser build saves by itself, and the desktop one does not.
  "files.autoSave": "off",
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.tips.enabled": false,
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.cursorBlinking": "solid",
  "editor.quickSuggestions": { other: "off" },
  "extensions.ignoreRecommendations": true,
  "git.enabled": false,
};

const BROWSER_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const launchBrowser = () =>
  chromium.launch({ executablePath: process.env.E2E_BROWSER, args: BROWSER_FLAGS });

/** Tries `check` until it no longer throws. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(200);
    }
  }
}

async function startServer(home, trustsAll) {
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
  const flags = ["--user-data-dir", `${home}/user`, "--extensions-dir", `${home}/extensions`];
  flags.push("--disable-telemetry", "--disable-update-check");
  execFileSync("code-server", [...flags, "--install-extension", process.env.E2E_VSIX], { env });
  flags.push("--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy");
  if (trustsAll) flags.push("--disable-workspace-trust");
  // A group of its own, so that its extension hosts end with it.
  const server = spawn("code-server", flags, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const stop = () =>
    server.exitCode === null && server.signalCode === null && process.kill(-server.pid, "SIGKILL");
  process.on("exit", stop);
  let log = "";
  server.stdout.on("data", (text) => (log += text));
  const address = await eventually(() => {
    const found = /listening on (http:\S+)/.exec(log);
    if (!found) throw new Error(`code-server has not started:\n${log}`);
    return found[1];
  });
  return { address, stop: () => stop() && once(server, "exit") };
}

export class Editor {
  static async open(
    folder,
    { settings = {}, viewport = { width: 1400, height: 900 }, trustsAll = true, install = () => {} } = {},
  ) {
    const editor = new Editor();
    const home = fs.mkdtempSync(path.join(process.env.E2E_SCRATCH, "vscode-"));
    fs.mkdirSync(`${home}/user/User`, { recursive: true });
    fs.writeFileSync(`${home}/user/User/settings.json`, JSON.stringify({ ...SETTINGS, ...settings }));
    try {
      await install(`${home}/extensions`);
      editor.server = await startServer(home, trustsAll);
      editor.browser = await launchBrowser();
      editor.page = await editor.browser.newPage({ viewport });
      editor.page.setDefaultTimeout(PATIENCE);
      await editor.page.goto(`${editor.server.address}?folder=${encodeURIComponent(folder)}`);
      await editor.see(".explorer-folders-view .monaco-list-row");
      return editor;
    } catch (error) {
      await editor.close();
      throw error;
    }
  }

  async close() {
    await this.browser?.close();
    await this.server?.stop();
  }

  /** Waits for a visible element that holds `hasText`. */
  async see(selector, hasText) {
    const element = this.page.locator(selector, { hasText }).filter({ visible: true }).first();
    await element.waitFor();
    return element;
  }

  async count(selector, hasText) {
    return this.page.locator(selector, { hasText }).filter({ visible: true }).count();
  }

  async click(selector, hasText) {
    await (await this.see(selector, hasText)).click();
  }

  /** Types into the quick input, and takes the row `row`. It starts again if the input closes or lacks the row. */
  async quickInput(text, row) {
    const timeout = 15_000;
    let attempts = 0;
    await eventually(async () => {
      // An open palette does not list the commands of an extension that has loaded since.
      if (attempts++ > 0) await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("F1");
      await this.page.locator(".quick-input-box input").fill(text, { timeout });
      await this.page.locator(".quick-input-list .label-name", { hasText: row }).first().click({ timeout });
    });
  }

  async command(title) {
    await this.quickInput(`>${title}`, new RegExp(`^${title.replace(/[()]/g, "\\$&")}$`));
  }

  async openFile(file) {
    const name = path.basename(file);
    await this.quickInput(file, name);
    await this.see(`.monaco-editor.focused[data-uri$="${encodeURIComponent(name)}"] .view-line`);
  }

  async goTo(line, column) {
    await this.quickInput(`:${line}:${column}`, `line ${line}`);
    await this.see(".statusbar-item", `Ln ${line}, Col`);
  }

  /** Waits until an editor shows `text`. */
  async seeText(text) {
    await this.see(".editor-instance .view-line", text);
  }

  /** Opens the light bulb's menu, again if the server had no answer yet, and returns the row of `title`. */
  async showFix(title) {
    return eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+.");
      const row = this.page.locator(".action-widget .monaco-list-row", { hasText: title }).first();
      await row.waitFor({ timeout: 15_000 });
      return row;
    });
  }

  async fix(title) {
    const row = await this.showFix(title);
    // The menu ignores the mouse until it has moved.
    await row.hover({ force: true });
    await row.click();
  }

  /** Answers the server's question. */
  async agree() {
    await this.click(".notification-list-item a", "Convert");
  }

  /** Runs the workspace conversion as far as the Refactor Preview, and returns the row of `file` there. */
  async previewConversion(file) {
    await this.command("Hipify: Convert Workspace to HIP");
    return this.see(".bulk-edit-panel .monaco-list-row", file);
  }

  async applyPreview() {
    await this.click(".bulk-edit-panel .monaco-button", "Apply");
  }

  async undoConversion(notice) {
    await this.command("Hipify: Undo Last Workspace Conversion");
    await this.notice(notice);
  }

  async notice(text) {
    await this.see(".notification-list-item", text);
    await this.command("Notifications: Clear All Notifications");
  }
}
