// Makes the README's screenshot, of the bundled example.

import fs from "node:fs";
import path from "node:path";

import { Editor } from "./editor.mjs";

const root = path.join(process.env.E2E_SCRATCH, "dot-product");
fs.cpSync("../../examples/dot-product", root, { recursive: true });
const lines = fs.readFileSync(path.join(root, "dot_product.cu"), "utf8").split("\n");
const line = lines.findIndex((text) => text.includes("cudaMemset"));

const settings = {
  "workbench.colorTheme": "Default Dark Modern",
  "breadcrumbs.enabled": false,
  "editor.scrollBeyondLastLine": false,
};
const editor = await Editor.open(root, { settings, viewport: { width: 1280, height: 850 } });
try {
  await editor.openFile("dot_product.cu");
  await editor.see(".squiggly-info");
  await editor.see(".statusbar-item", "automatic");
  await editor.goTo(line + 1, lines[line].indexOf("cudaMemset") + 3);
  await editor.showFix("Convert to HIP");
  await editor.page.screenshot({ path: "../../docs/images/vscode.png" });
} finally {
  await editor.close();
}
