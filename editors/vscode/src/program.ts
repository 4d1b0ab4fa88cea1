// Finds the hipify-ls program.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import * as vscode from "vscode";

export const PATH_SETTING = "hipify.server.path";

export interface Program {
  command: string;
  /** Never the workspace: Windows looks for a bare command in the working folder first. */
  cwd: string;
}

/** Rejects with a message that says what to do. */
export async function findProgram(context: vscode.ExtensionContext): Promise<Program> {
  const configured = vscode.workspace.getConfiguration().get<string>(PATH_SETTING);
  const bundled = context.asAbsolutePath(`server/hipify-ls${process.platform === "win32" ? ".exe" : ""}`);
  const command = configured || (existsSync(bundled) ? bundled : "hipify-ls");
  const cwd = context.extensionPath;
  try {
    await promisify(execFile)(command, ["--version"], { cwd });
  } catch (cause) {
    const advice = configured
      ? `Correct or clear the setting ${PATH_SETTING}.`
      : `Install the hipify-ls program on PATH, or give its location in the setting ${PATH_SETTING}.`;
    throw new Error(`Cannot run the server "${command}". ${advice}`, { cause });
  }
  return { command, cwd };
}
