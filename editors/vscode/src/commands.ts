// The commands of the palette. The server does the work; these gather its arguments and show its answers.

import * as vscode from "vscode";

import { Conversion } from "./conversion";
import type { Server } from "./server";
import { chooseTarget } from "./target";
import type { Views } from "./views";

function activeEditor(): vscode.TextEditor {
  const editor = vscode.window.activeTextEditor;
  if (!editor) throw new Error("Open a file first.");
  return editor;
}

/** The folder that a command is about: the only one, the active file's, or the user's choice. */
async function chosenFolder(): Promise<vscode.Uri | undefined> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0) return activeEditor().document.uri;
  if (folders.length === 1) return folders[0]?.uri;
  const active = vscode.window.activeTextEditor?.document.uri;
  const folder = active && vscode.workspace.getWorkspaceFolder(active);
  return (folder ?? (await vscode.window.showWorkspaceFolderPick()))?.uri;
}

export function commands(
  server: Server,
  views: Views,
  log: vscode.LogOutputChannel,
): Record<string, () => unknown> {
  const conversion = new Conversion(server, views);

  async function preview(uri?: vscode.Uri): Promise<void> {
    const diff = await server.execute("previewConversion", { uri: uri?.toString() });
    if (diff) await views.showDiff(diff, uri ? "File" : "Workspace");
    else void vscode.window.showInformationMessage("Nothing is left to convert automatically.");
  }

  return {
    convertSelection: async () => {
      const { document, selections } = activeEditor();
      const ranges = selections.map(({ start, end }) => ({ start, end }));
      await server.execute("convertDocument", { uri: document.uri.toString(), ranges });
    },
    convertFile: async () =>
      server.execute("convertDocument", { uri: activeEditor().document.uri.toString() }),
    convertWorkspace: async () => conversion.run(),
    agree: () => {
      server.question.answer(true);
    },
    previewFile: async () => preview(activeEditor().document.uri),
    previewWorkspace: async () => preview(),
    undo: async () => conversion.undo(),
    report: async () => {
      const folder = await chosenFolder();
      if (folder) views.showReport(await server.execute("report", { uri: folder.toString() }));
    },
    chooseTarget: async () => {
      const folder = await chosenFolder();
      if (folder) await chooseTarget(server, folder);
    },
    restart: async () => server.restart(),
    showLog: () => {
      log.show();
    },
  };
}
