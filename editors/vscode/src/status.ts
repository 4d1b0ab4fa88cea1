// The status bar item: the target, and how much of the port is left.

import * as vscode from "vscode";

import type { Status } from "./protocol";

function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

const LIST_COMMANDS = {
  title: "Hipify commands",
  command: "workbench.action.quickOpen",
  arguments: [">Hipify: "],
};

export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);

  constructor() {
    this.item.name = "hipify-ls";
  }

  show({ target, automatic, warnings, errors, scan, isPort, settingsError }: Status): void {
    if (settingsError) {
      this.showSettingsError(settingsError);
      return;
    }
    const byHand = errors + warnings;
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
    this.item.command = LIST_COMMANDS;
    if (isPort) this.item.show();
    else this.item.hide();
  }

  showStopped(why = "The server is not running"): void {
    this.item.text = "$(stop-circle) hipify-ls";
    this.item.tooltip = why;
    this.item.command = LIST_COMMANDS;
    this.item.backgroundColor = new vscode.ThemeColor("statusBarItem.warningBackground");
    this.item.show();
  }

  private showSettingsError({ message, uri }: NonNullable<Status["settingsError"]>): void {
    this.item.text = `$(error) ${uri ? "hipify.toml has" : "The hipify settings have"} an error`;
    this.item.tooltip = `Nothing is converted until this is mended:\n${message}`;
    this.item.backgroundColor = new vscode.ThemeColor("statusBarItem.errorBackground");
    this.item.command = uri
      ? { title: "Open hipify.toml", command: "vscode.open", arguments: [vscode.Uri.parse(uri)] }
      : { title: "Open the settings", command: "workbench.action.openSettings", arguments: ["hipify"] };
    this.item.show();
  }

  dispose(): void {
    this.item.dispose();
  }
}
