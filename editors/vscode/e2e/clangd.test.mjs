// Beside clangd, which formats files as they are saved.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";

import { session, tree } from "./session.mjs";

/** No marketplace is within a test's reach, so this stands in for clangd's own extension. */
const CLIENT = `
  const { LanguageClient } = require("vscode-languageclient/node");
  const documentSelector = ["c", "cpp", "cuda-cpp"].map((language) => ({ scheme: "file", language }));
  exports.activate = () => new LanguageClient("clangd", { command: "clangd" }, { documentSelector }).start();
`;

async function install(extensions) {
  const folder = path.join(extensions, "tests.clangd-1.0.0");
  const stdin = { contents: CLIENT, resolveDir: "." };
  await build({ stdin, bundle: true, platform: "node", external: ["vscode"], outfile: `${folder}/main.js` });
  const manifest = { name: "clangd", publisher: "tests", version: "1.0.0", main: "main.js" };
  const activation = { engines: { vscode: "^1.91.0" }, activationEvents: ["onLanguage:cuda-cpp"] };
  fs.writeFileSync(`${folder}/package.json`, JSON.stringify({ ...manifest, ...activation }));
}

session("beside clangd", () => ({ install, settings: { "editor.formatOnSave": true } }), {
  async "both servers mark a file, and our hover and fix are there"({ editor }) {
    await editor.openFile("main.cu");
    // clangd misses CUDA's headers, and we find no error in this file.
    await editor.see(".squiggly-error");
    await editor.see(".squiggly-info");
    await editor.goTo(5, 18);
    await editor.command("Show or Focus Hover");
    await editor.see(".monaco-hover", "cudaMalloc → hipMalloc");
    await editor.showFix("Convert to HIP: hipMalloc");
    await editor.page.keyboard.press("Escape");
  },

  async "a conversion that clangd formats is restored to the byte"({ editor, root, becomes }) {
    const before = tree(root);
    await editor.previewConversion("CMakeLists.txt");
    await editor.applyPreview();
    await editor.notice("Converted 6 files.");
    assert.match(tree(root)["main.cu"], /^ {2}hipFree\(p\);/m);
    await editor.undoConversion(/Restored 6 files\.(?! Left)/);
    await becomes(before);
  },
});
