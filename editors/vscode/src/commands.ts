// The commands of the palette. The server does the work; these gather its arguments and show its answers.

import * as vscode from "vscode";

import type { Server } from "./server";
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

function opensFilesAsUtf8(): boolean {
  const files = vscode.workspace.getConfiguration("files");
  return files.get<string>("encoding", "").startsWith("utf8") && !files.get<boolean>("autoGuessEncoding");
}

async function chooseTarget(server: Server): Promise<void> {
  const folder = await chosenFolder();
  if (!folder) return;
  const targets = await server.execute("listTargets", undefined);
  const rocm = await vscode.window.showQuickPick(targets.rocm, { title: "ROCm release" });
  if (!rocm) return;
  const gpus = await vscode.window.showQuickPick(
    targets.arch.map(({ name, description }) => ({ label: name, description })),
    {
      title: "GPUs",
      placeHolder: "With none ticked, the port suits both wave sizes",
      canPickMany: true,
      matchOnDescription: true,
    },
  );
  if (!gpus) return;
  await server.execute("setTarget", { uri: folder.toString(), rocm, arch: gpus.map((gpu) => gpu.label) });
}

export function commands(
  server: Server,
  views: Views,
  log: vscode.LogOutputChannel,
): Record<string, () => Promise<unknown>> {
  async function preview(uri?: vscode.Uri): Promise<void> {
    const diff = await server.execute("previewConversion", { uri: uri?.toString() });
    if (diff) await views.showDiff(diff, uri ? "File" : "Workspace");
    else void vscode.window.showInformationMessage("Nothing is left to convert automatically.");
  }

  return {
    convertSelection: async () => {
      const { document, selection } = activeEditor();
      const range = { start: selection.start, end: selection.end };
      await server.execute("convertDocument", { uri: document.uri.toString(), range });
    },
    convertFile: async () =>
      server.execute("convertDocument", { uri: activeEditor().document.uri.toString() }),
    convertWorkspace: async () => {
      await server.execute("convertWorkspace", { review: true, otherEncoding: !opensFilesAsUtf8() });
      await views.closeDiffs();
    },
    previewFile: async () => preview(activeEditor().document.uri),
    previewWorkspace: async () => preview(),
    undo: async () => server.execute("undoConversion", undefined),
    report: async () => {
      const folder = await chosenFolder();
      if (folder) views.showReport(await server.execute("report", { uri: folder.toString() }));
    },
    chooseTarget: async () => chooseTarget(server),
    restart: async () => server.restart(),
    showLog: () => {
      log.show();
      return Promise.resolve();
    },
  };
}
