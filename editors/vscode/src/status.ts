// The status bar item: the target, and how much of the port is left.

import * as vscode from "vscode";

import type { Status } from "./protocol";

function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  /** A workspace that never had CUDA shows no item; one that is done shows that it is. */
  private hadWork = false;

  constructor() {
    this.item.name = "hipify-ls";
    this.item.command = {
      title: "Hipify commands",
      command: "workbench.action.quickOpen",
      arguments: [">Hipify: "],
    };
  }

  show({ target, automatic, warnings, errors, scan }: Status): void {
    const byHand = errors + warnings;
    this.hadWork ||= automatic + byHand > 0;
    const left = [
      ...(automatic > 0 ? [`${automatic.toLocaleString("en")} automatic`] : []),
      ...(byHand > 0 ? [`${byHand.toLocaleString("en")} by hand`] : []),
      ...(scan === "done" ? [] : [scan === "running" ? "scanning" : "scan cancelled"]),
    ];
    const icon = scan === "running" ? "sync~spin" : left.length > 0 ? "arrow-right" : "check";
    this.item.text = `$(${icon}) ${target}: ${left.join(", ") || "nothing left"}`;
    this.item.tooltip = [
      `Porting CUDA to HIP for ${target}`,
      `${count(automatic, "place")} that Convert Workspace to HIP changes`,
      `${count(errors, "error")} and ${count(warnings, "warning")} for a person, listed under Problems`,
    ].join("\n");
    this.item.backgroundColor = undefined;
    if (this.hadWork) this.item.show();
    else this.item.hide();
  }

  showStopped(): void {
    this.item.text = "$(stop-circle) hipify-ls";
    this.item.tooltip = "The server is not running";
    this.item.backgroundColor = new vscode.ThemeColor("statusBarItem.warningBackground");
    this.item.show();
  }

  dispose(): void {
    this.item.dispose();
  }
}
