// The commands and views, as a new user meets them.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import { configure, converted, session, tree, write } from "./session.mjs";

// A common setting, which must not convert a file when it is saved.
const fixesOnSave = () => ({ settings: { "editor.codeActionsOnSave": { "source.fixAll": "explicit" } } });

session("a trusted workspace", fixesOnSave, {
  async "closed files fill the Problems list and the status bar"({ editor }) {
    await editor.see(".statusbar-item", /ROCm 6\.4: \d+ automatic, 1 by hand/);
    await editor.click('[id="status.problems"]');
    await editor.see(".markers-panel .monaco-list-row", "cudaGraphicsVDPAURegisterVideoSurface");
    assert.equal(
      await editor.page.locator(".markers-panel .monaco-list-row", { hasText: "main.cu" }).count(),
      0,
    );
  },

  async "a name has a squiggle, a hover and a quick fix"({ editor, root, becomes }) {
    const before = tree(root);
    await editor.openFile("main.cu");
    await editor.see(".squiggly-info");
    await editor.goTo(5, 18);
    await editor.command("Show or Focus Hover");
    await editor.see(".monaco-hover", "cudaMalloc → hipMalloc");
    await editor.fix("Convert to HIP: hipMalloc");
    await editor.seeText("hipMalloc");
    await editor.command("File: Save");
    const fixed = before["main.cu"].replace("cudaMalloc", "hipMalloc").replace("cuda_", "hip/hip_");
    await becomes({ ...before, "main.cu": fixed });
  },

  async "the preview is a diff, and changes nothing"({ editor, root }) {
    const before = tree(root);
    await editor.command("Hipify: Preview File Conversion");
    await editor.seeText(/^\+\s+hipFree/);
    await editor.command("Hipify: Preview Workspace Conversion");
    await editor.seeText("a/CMakeLists.txt");
    await editor.see('.editor-actions [aria-label^="Convert Workspace"]');
    assert.deepEqual(tree(root), before);
  },

  async "the workspace is converted through the Refactor Preview, and restored"({ editor, root, becomes }) {
    const typed = "cudaEvent_t unsaved;";
    const [before, expected] = [tree(root), converted(root, ".", typed)];
    await editor.openFile("main.cu");
    await editor.page.keyboard.press("Control+End");
    await editor.page.keyboard.insertText(typed);
    await editor.seeText("unsaved");

    await editor.command("Hipify: Convert Workspace to HIP");
    await editor.see(".bulk-edit-panel .monaco-list-row", "CMakeLists.txt");
    await editor.click(".bulk-edit-panel .monaco-button", "Discard");
    await editor.notice("Nothing was converted");
    assert.deepEqual(tree(root), before);

    await editor.command("Hipify: Convert Workspace to HIP");
    await editor.see(".bulk-edit-panel .monaco-list-row", "CMakeLists.txt");
    await editor.click(".bulk-edit-panel .monaco-button", "Apply");
    await editor.notice("Converted");
    await becomes(expected);
    await editor.see(".statusbar-item", "ROCm 6.4: 1 by hand");

    await editor.command("Hipify: Undo Last Workspace Conversion");
    await editor.notice("Restored");
    await becomes({ ...before, "main.cu": before["main.cu"] + typed });
  },

  async "the server writes a Latin-1 file after a diff and one question"({ editor, root, becomes }) {
    fs.renameSync(path.join(root, "latin1.txt"), path.join(root, "latin1.cu"));
    const [before, expected] = [tree(root), converted(root, ".")];
    await editor.click(".explorer-folders-view .monaco-list-row", "latin1.cu");
    await editor.see(".squiggly-info");
    await editor.seeText("caf\uFFFD");
    await editor.command("Hipify: Convert Workspace to HIP");
    await editor.seeText("a/CMakeLists.txt");
    await editor.agree();
    await editor.notice("Converted");
    await becomes(expected);
    await editor.command("Hipify: Undo Last Workspace Conversion");
    await editor.notice("Restored");
    await becomes(before);
  },

  async "fix-all and Convert File give the command line's bytes"({ editor, root, becomes }) {
    const ways = {
      "crlf é.cu": () => editor.command("Fix All"),
      "kernels/warp.cu": () => editor.goTo(2, 16).then(() => editor.fix("Convert file to HIP")),
      "CMakeLists.txt": () => editor.command("Hipify: Convert File to HIP"),
      Makefile: () => editor.command("Fix All"),
    };
    for (const [file, convert] of Object.entries(ways)) {
      const expected = converted(root, file);
      await editor.openFile(file);
      await editor.see(".squiggly-info, .squiggly-warning");
      await convert();
      await editor.see(".tab.active.dirty");
      await editor.command("File: Save");
      await becomes(expected);
    }
    assert(tree(root)["hipify_support.h"]);
  },

  async "a selection of an unnamed buffer is converted"({ editor }) {
    await editor.command("File: New Untitled Text File");
    await editor.see('.monaco-editor.focused[data-uri^="untitled"]');
    await editor.page.keyboard.insertText("cudaEvent_t kept; cudaStream_t taken;");
    await editor.command("Change Language Mode");
    await editor.see(".quick-input-list .label-name", "Auto Detect");
    await editor.page.locator(".quick-input-box input").fill("cuda");
    await editor.click(".quick-input-list .label-name", "CUDA C++");
    await editor.see(".squiggly-info");
    await editor.goTo(1, 19);
    await editor.page.keyboard.press("Shift+End");
    await editor.command("Hipify: Convert Selection to HIP");
    await editor.seeText(/cudaEvent_t\skept;\shipStream_t/);
  },

  async "the target is chosen, and outlives a restart"({ editor, root }) {
    await editor.command("Hipify: Choose ROCm Version and GPU");
    await editor.click(".quick-input-list .label-name", "7.0");
    await editor.click(".quick-input-list .label-name", "gfx90a");
    await editor.click(".quick-input-widget .monaco-button", "OK");
    await editor.see(".statusbar-item", "ROCm 7.0 gfx90a");
    assert.equal(tree(root)["hipify.toml"], 'rocm = "7.0"\narch = ["gfx90a"]\n');
    await editor.command("Hipify: Show Log");
    await editor.see(".output-view .view-line", /ROCm\s7\.0/);
    await editor.command("View: Clear Output");
    await editor.command("Hipify: Restart Server");
    await editor.see(".output-view .view-line", "Starting");
    await editor.see(".statusbar-item", "ROCm 7.0 gfx90a");
  },

  async "another release keeps the saved GPUs"({ editor, root }) {
    const gpus = 'arch = ["gfx906", "gfx90a:xnack+"]\n';
    write(root, { "hipify.toml": `rocm = "7.0"\n${gpus}` });
    await editor.command("Hipify: Choose ROCm Version and GPU");
    await editor.click(".quick-input-list .label-name", "6.4");
    await editor.see(".quick-input-count", "2 Selected");
    await editor.click(".quick-input-widget .monaco-button", "OK");
    await editor.see(".statusbar-item", "ROCm 6.4 gfx906 gfx90a");
    assert.equal(tree(root)["hipify.toml"], `rocm = "6.4"\n${gpus}`);
  },

  async "the report opens, and .hip files have a language"({ editor }) {
    await editor.openFile("ported.hip");
    await editor.see('[id="status.editor.mode"]', "HIP");
    await editor.command("Hipify: Open Porting Report");
    const report = editor.page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await report.getByText("cudaGraphicsVDPAURegisterVideoSurface").first().waitFor();
    await report.getByRole("searchbox").fill("no such name");
    await editor.openFile("main.cu");
    await editor.click(".tab", "Porting Report");
    await report.getByText("Nothing matches these filters").waitFor();
  },

  async "an editor setting overrides the target"({ editor, root }) {
    configure(root, { "hipify.rocm": "6.1" });
    await editor.see(".statusbar-item", "ROCm 6.1 gfx906");
  },

  async "a wrong server path gets one message, which names the setting"({ editor, root }) {
    await editor.command("Hipify: Show Log");
    const faults = {
      "/no/such/program": "does not exist",
      "/bin/true": "is not hipify-ls",
      [root]: "cannot be run",
    };
    for (const [program, fault] of Object.entries(faults)) {
      await editor.command("Notifications: Clear All Notifications");
      configure(root, { "hipify.server.path": program });
      await editor.see(".notification-list-item", new RegExp(`setting hipify.server.path: .* ${fault}`));
      await editor.see(".output-view .view-line", program.slice(0, 9));
      assert.equal(await editor.count(".notification-list-item"), 1);
    }
    assert.equal(await editor.count(".output-view .view-line", /EPIPE|\sat\s.*:\d+/), 0);
    await editor.command("Notifications: Clear All Notifications");
    await editor.command("Hipify: Convert Workspace to HIP");
    await editor.see(".notification-list-item", "setting hipify.server.path");
  },
});

function withOwnServerPath(root) {
  configure(root, { "hipify.server.path": "/no/such/program" });
  return { trustsAll: false, settings: { "security.workspace.trust.startupPrompt": "never" } };
}

session("an untrusted workspace", withOwnServerPath, {
  async "cannot choose the server"({ editor }) {
    await editor.see(".statusbar-item", "Restricted Mode");
    await editor.see(".statusbar-item", /ROCm 6\.4: \d+ automatic/);
  },
});
