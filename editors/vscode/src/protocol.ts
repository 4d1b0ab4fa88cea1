// What the server adds to LSP. docs/editors.md describes each message.

import { NotificationType, type Range } from "vscode-languageclient/node";

export interface Status {
  target: string;
  automatic: number;
  warnings: number;
  errors: number;
  /** The counts are whole only once this is `done`. */
  scan: "running" | "cancelled" | "done";
  /** There is CUDA, HIP or a hipify.toml. */
  isPort: boolean;
  /** `uri` is that of the hipify.toml, unless the error is in the editor's settings. */
  settingsError?: { message: string; uri?: string };
}

export interface Targets {
  rocm: string[];
  arch: { name: string; description: string }[];
  /** The target without the editor's own settings. */
  saved: { rocm: string; arch: string[] } | null;
}

export interface Rename {
  oldUri: string;
  newUri: string;
}

export interface Changed {
  files: number;
  renamed: Rename[];
}

/** The server's commands, without their `hipify.` prefix. */
export interface Commands {
  convertDocument: { argument: { uri: string; ranges?: Range[] }; result: null };
  convertWorkspace: { argument: { review: boolean; otherEncoding: boolean }; result: Changed | null };
  previewConversion: { argument: { uri?: string }; result: string };
  undoConversion: { argument: undefined; result: Changed };
  report: { argument: { uri?: string }; result: string };
  listTargets: { argument: { uri?: string }; result: Targets };
  setTarget: { argument: { uri?: string; rocm: string; arch?: string[] }; result: null };
}

export const statusNotification = new NotificationType<Status>("hipify/status");
export const reviewNotification = new NotificationType<{ diff: string }>("hipify/review");
