// One session of a user's, step by step: starting VS Code takes too long to do for each.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, after, before, it } from "node:test";

import { Editor, eventually } from "./editor.mjs";

const { E2E_FIXTURE, E2E_PROGRAM, E2E_SCRATCH } = process.env;

function copyOf(folder) {
  const copy = path.join(fs.mkdtempSync(path.join(E2E_SCRATCH, "project-")), "my port é");
  execFileSync("cp", ["-r", folder, copy]);
  return copy;
}

/** The bytes of every file but the undo records. */
export function tree(root) {
  const isCounted = (file) => !file.startsWith(".") && fs.statSync(path.join(root, file)).isFile();
  const files = fs.readdirSync(root, { recursive: true }).filter(isCounted);
  return Object.fromEntries(files.map((file) => [file, fs.readFileSync(path.join(root, file), "latin1")]));
}

/** What the command line makes of a copy, with `typed` at the end of main.cu. */
export function converted(root, target, typed = "") {
  const copy = copyOf(root);
  fs.appendFileSync(path.join(copy, "main.cu"), typed);
  execFileSync(E2E_PROGRAM, ["convert", "--in-place", target], { cwd: copy, stdio: "ignore" });
  return tree(copy);
}

export function write(root, files) {
  for (const [file, text] of Object.entries(files)) fs.writeFileSync(path.join(root, file), text);
}

export function configure(root, settings) {
  fs.mkdirSync(path.join(root, ".vscode"), { recursive: true });
  fs.writeFileSync(path.join(root, ".vscode/settings.json"), JSON.stringify(settings));
}

/** A suite with an editor on a fresh project. A failure leaves a screenshot, and ends the suite. */
export function session(name, prepare, steps) {
  describe(name, () => {
    const state = { root: copyOf(E2E_FIXTURE), failed: false };
    before(async () => (state.editor = await Editor.open(state.root, prepare(state.root))));
    after(() => state.editor?.close());
    for (const [title, step] of Object.entries(steps)) {
      it(title, async (test) => {
        if (state.failed) return test.skip("an earlier step failed");
        const becomes = (expected) => eventually(() => assert.deepEqual(tree(state.root), expected));
        try {
          await step({ ...state, becomes });
        } catch (error) {
          state.failed = true;
          await state.editor.page.screenshot({ path: `out/failure in ${name}.png` });
          throw error;
        }
      });
    }
  });
}
