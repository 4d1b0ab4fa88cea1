// Finds the hipify-ls program.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import * as vscode from "vscode";

export const PATH_SETTING = "hipify.server.path";

const PATIENCE_MS = 20_000;

export interface Program {
  command: string;
  /** Never the workspace: Windows looks for a bare command in the working folder first. */
  cwd: string;
}

export function configuredPath(): string | undefined {
  return vscode.workspace.getConfiguration().get<string>(PATH_SETTING);
}

/** Rejects with a message that says what to do. */
export async function findProgram(context: vscode.ExtensionContext): Promise<Program> {
  const configured = configuredPath();
  const bundled = context.asAbsolutePath(`server/hipify-ls${process.platform === "win32" ? ".exe" : ""}`);
  const command = configured || (existsSync(bundled) ? bundled : "hipify-ls");
  const cwd = context.extensionPath;
  const fault = await faultOf({ command, cwd });
  if (fault) {
    const advice = configured
      ? `Correct or clear the setting ${PATH_SETTING}`
      : `Install hipify-ls on PATH, or give its location in the setting ${PATH_SETTING}`;
    throw new Error(`${advice}: "${command}" ${fault}.`);
  }
  return { command, cwd };
}

/** Why a program is not the server, if it is not. */
async function faultOf({ command, cwd }: Program): Promise<string | undefined> {
  try {
    const run = promisify(execFile)(command, ["--version"], { cwd, timeout: PATIENCE_MS });
    run.child.stdin?.end();
    return /^hipify-ls /m.test((await run).stdout) ? undefined : "is not hipify-ls";
  } catch (error) {
    const { code } = error as { code?: unknown };
    if (code === "ENOENT") return "does not exist";
    return typeof code === "string" ? "cannot be run" : "is not hipify-ls, or does not run on this system";
  }
}
