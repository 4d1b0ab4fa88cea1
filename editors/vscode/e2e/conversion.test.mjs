// Conversions that do not go straight: they are trimmed, unticked, hidden, read at length or taken back.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { eventually } from "./editor.mjs";
import { converted, session, tree, write } from "./session.mjs";

const SETTINGS = 'rocm = "6.4"\nexclude = ["vendor.cu"]\n';
const EVENT = "#include <hip/hip_runtime.h>\ncudaEvent_t event;\n";

function prepare(root) {
  write(root, {
    "hipify.toml": `${SETTINGS}[extensions]\nkernel = "cuda"\n`,
    "a-untidy.cu":
      "#include <cuda_runtime.h>  \ncudaEvent_t event;\t\ncudaError_t error; \ncudaStream_t stream;\n",
    "vendor.cu": EVENT,
    "inline.icc": EVENT,
    "own.kernel": EVENT,
  });
  // Tall, since the preview has only the rows that are in sight.
  return {
    viewport: { width: 1400, height: 1600 },
    settings: { "files.trimTrailingWhitespace": true, "files.insertFinalNewline": true },
  };
}

const savesLate = (root) => ({
  settings: { ...prepare(root).settings, "files.refactoring.autoSave": false },
});

session("an editor that does not save refactorings", savesLate, {
  async "files that are saved later are restored to the byte"({ editor, root, becomes }) {
    const before = tree(root);
    await editor.see(".statusbar-item", "automatic");
    await editor.previewConversion("CMakeLists.txt");
    await editor.applyPreview();
    await editor.notice("Converted 9 files.");
    assert.deepEqual(tree(root), { ...before, "hipify_support.h": converted(root, ".")["hipify_support.h"] });
    await editor.command("File: Save All Files");
    await eventually(async () => assert.equal(await editor.count(".tab.dirty"), 0));
    await editor.command("View: Close All Editors");
    await editor.undoConversion(/Restored 9 files\.(?! Left)/);
    await becomes(before);
  },
});

session("an editor that trims on save", prepare, {
  async "an .icc file and one of `extensions` have findings"({ editor }) {
    for (const file of ["inline.icc", "own.kernel"]) {
      await editor.openFile(file);
      await editor.see(`.monaco-editor[data-uri$="${file}"] .squiggly-info`);
    }
  },

  async "an excluded file says so"({ editor }) {
    await editor.openFile("vendor.cu");
    await editor.command("Hipify: Preview File Conversion");
    await editor.notice("vendor.cu is excluded");
  },

  async "several selections are all converted"({ editor }) {
    await editor.openFile("a-untidy.cu");
    await editor.goTo(2, 1);
    await editor.page.keyboard.press("Control+D");
    await editor.page
      .locator(".view-line span span", { hasText: "cudaStream_t" })
      .first()
      .dblclick({ modifiers: ["Alt"], position: { x: 10, y: 5 } });
    await editor.see(".statusbar-item", "2 selections");
    await editor.command("Hipify: Convert Selection to HIP");
    for (const name of ["hipEvent_t", "cudaError_t", "hipStream_t"]) await editor.seeText(name);
    await editor.command("File: Revert File");
    await editor.seeText("cudaStream_t");
  },

  async "Ctrl+Z takes the support header back"({ editor, root, becomes }) {
    const before = tree(root);
    await editor.openFile("kernels/warp.cu");
    await editor.command("Hipify: Convert File to HIP");
    await editor.notice("Wrote hipify_support.h");
    await editor.click(".editor-instance .view-line", "hipify_support.h");
    await editor.page.keyboard.press("Control+Z");
    await editor.seeText("__shfl_down_sync");
    await becomes(before);
  },

  async "a hidden preview comes back, and trimmed files are restored to the byte"({ editor, root, becomes }) {
    const before = tree(root);
    await editor.previewConversion("a-untidy.cu");
    await editor.command("View: Toggle Panel Visibility");
    await editor.page.locator(".bulk-edit-panel").waitFor({ state: "hidden" });
    await editor.previewConversion("a-untidy.cu");
    await eventually(async () => {
      if (await editor.count(".bulk-edit-panel .monaco-button", "Apply")) await editor.applyPreview();
      assert.equal(await editor.count(".notification-list-item", "Converted 9 files."), 1);
    });
    assert.equal(await editor.count(".notification-list-item"), 1);
    await editor.notice("Converted 9 files.");
    assert.match(tree(root)["a-untidy.cu"], /hipEvent_t event;\n/);
    await editor.undoConversion(/Restored 9 files\.(?! Left)/);
    await becomes(before);
  },

  async "unticked edits are not counted, and the rest is restored"({ editor, root, becomes }) {
    const before = tree(root);
    await editor.openFile("a-untidy.cu");
    await editor.seeText(/cudaError_t\serror;\s$/);
    const file = await editor.previewConversion("CMakeLists.txt");
    await file.locator("input[type=checkbox]").uncheck();
    const edit = await editor.see(".bulk-edit-panel .monaco-list-row", "hipError_t");
    await edit.locator("input[type=checkbox]").uncheck();
    await editor.applyPreview();
    await editor.notice(/Converted 8 of 9 files\. Left: \d+ automatic changes/);
    assert.match(tree(root)["a-untidy.cu"], /hipEvent_t event;\ncudaError_t/);
    await editor.undoConversion(/Restored 8 files\.(?! Left)/);
    await becomes(before);
  },

  async "tabs follow renamed files, there and back"({ editor, root, becomes }) {
    write(root, { "hipify.toml": `${SETTINGS}rename-files = true\n` });
    const [before, expected] = [tree(root), converted(root, ".")];
    await editor.openFile("main.cu");
    await editor.command("Hipify: Convert Workspace to HIP");
    await editor.agree();
    await editor.notice("Converted");
    await editor.see(".tab.active", "main.hip");
    await editor.see(".tab", "a-untidy.hip");
    await eventually(async () => assert.equal(await editor.count(".tab", /main\.cu|untidy\.cu/), 0));
    await editor.command("Hipify: Convert Workspace to HIP");
    await editor.notice("Nothing is left");
    await becomes(expected);
    await editor.undoConversion("Restored");
    await editor.see(".tab.active", "main.cu");
    await becomes(before);
  },

  async "the question waits while the diff of 291 files is read"({ editor, root, becomes }) {
    write(root, { "hipify.toml": SETTINGS });
    await editor.command("View: Close All Editors");
    for (let number = 8; number < 291; number++) write(root, { [`kernels/${number}.cu`]: EVENT });
    const expected = converted(root, ".");
    await editor.command("Hipify: Convert Workspace to HIP");
    await editor.see(".notification-list-item", "Convert 291 files to HIP?");
    await editor.seeText("a/CMakeLists.txt");
    // An ordinary notification that comes later is the clock: it has hidden itself when the time is up.
    await editor.command("Hipify: Preview File Conversion");
    await (await editor.see(".notification-list-item", "not an open")).waitFor({ state: "hidden" });
    await editor.agree();
    await editor.notice("Converted 291 files");
    await becomes(expected);
  },

  async "the status bar says that nothing is left after a reload, or that the settings are broken"({
    editor,
    root,
  }) {
    for (const file of ["blocked.cu", "vendor.cu", "hipify.toml"]) fs.rmSync(path.join(root, file));
    execFileSync(process.env.E2E_PROGRAM, ["convert", "--in-place"], { cwd: root, stdio: "ignore" });
    await editor.page.reload();
    await editor.see(".statusbar-item", /ROCm [\d.]+: nothing left/);
    write(root, { "hipify.toml": 'rocm = "6.4\n' });
    await editor.click(".statusbar-item", "hipify.toml has an error");
    await editor.see('.monaco-editor[data-uri$="hipify.toml"] .squiggly-error');
  },
});
