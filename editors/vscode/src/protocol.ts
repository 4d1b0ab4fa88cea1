// What the server adds to LSP. docs/editors.md describes each message.

import { NotificationType, type Range } from "vscode-languageclient/node";

export interface Status {
  target: string;
  automatic: number;
  warnings: number;
  errors: number;
  /** The counts are whole only once this is `done`. */
  scan: "running" | "cancelled" | "done";
}

export interface Targets {
  rocm: string[];
  arch: { name: string; description: string }[];
}

/** The server's commands, without their `hipify.` prefix. */
export interface Commands {
  convertDocument: { argument: { uri: string; range?: Range }; result: null };
  convertWorkspace: { argument: { review: boolean; otherEncoding: boolean }; result: null };
  previewConversion: { argument: { uri?: string }; result: string };
  undoConversion: { argument: undefined; result: null };
  report: { argument: { uri?: string }; result: string };
  listTargets: { argument: undefined; result: Targets };
  setTarget: { argument: { uri?: string; rocm: string; arch: string[] }; result: null };
}

export const statusNotification = new NotificationType<Status>("hipify/status");
export const reviewNotification = new NotificationType<{ diff: string }>("hipify/review");
