// The read-only diff, the porting report, and the tabs of renamed files.

import * as vscode from "vscode";

import type { Rename } from "./protocol";

const SCHEME = "hipify-preview";

export class Views implements vscode.Disposable {
  private diff = "";
  private previews = 0;
  private report: vscode.WebviewPanel | undefined;
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: () => this.diff,
  });

  async showDiff(diff: string, subject: "File" | "Workspace"): Promise<void> {
    this.diff = diff;
    // A new query each time, or VS Code would show the text that it has cached.
    const uri = vscode.Uri.from({
      scheme: SCHEME,
      path: `/${subject} to HIP.diff`,
      query: `${++this.previews}`,
    });
    // A long diff is read beside other files, which must not take its tab.
    await vscode.window.showTextDocument(uri, { preview: subject === "File" });
  }

  async closeDiffs(): Promise<void> {
    const isDiff = ({ input }: vscode.Tab): boolean =>
      input instanceof vscode.TabInputText && input.uri.scheme === SCHEME;
    await vscode.window.tabGroups.close(
      vscode.window.tabGroups.all.flatMap((group) => group.tabs.filter(isDiff)),
      true,
    );
  }

  /** Replaces the tab of each renamed file by one for its new name, and keeps the cursor where it was. */
  async followRenames(renames: Rename[]): Promise<void> {
    const newUris = new Map(
      renames.map(({ oldUri, newUri }) => [vscode.Uri.parse(oldUri).toString(), vscode.Uri.parse(newUri)]),
    );
    const uriOf = ({ input }: vscode.Tab): vscode.Uri | undefined =>
      input instanceof vscode.TabInputText ? input.uri : undefined;
    const isStale = (tab: vscode.Tab): boolean => !tab.isDirty && newUris.has(String(uriOf(tab)));
    const { tabGroups } = vscode.window;
    for (const { tabs, activeTab, viewColumn, isActive } of tabGroups.all.filter((group) =>
      group.tabs.some(isStale),
    )) {
      const shown = activeTab && uriOf(activeTab);
      const selection = vscode.window.visibleTextEditors.find(
        (editor) => editor.viewColumn === viewColumn,
      )?.selection;
      for (const tab of tabs.filter(isStale)) {
        const options = { viewColumn, preview: false, preserveFocus: true, background: true };
        await vscode.commands.executeCommand("vscode.open", newUris.get(String(uriOf(tab))), options);
      }
      if (shown) {
        const options = { viewColumn, selection, preview: false, preserveFocus: !isActive };
        await vscode.window.showTextDocument(newUris.get(shown.toString()) ?? shown, options);
      }
    }
    await tabGroups.close(
      tabGroups.all.flatMap((group) => group.tabs.filter(isStale)),
      true,
    );
  }

  showReport(html: string): void {
    this.report?.dispose();
    this.report = vscode.window.createWebviewPanel(
      "hipify.report",
      "Porting Report",
      vscode.ViewColumn.Active,
      {
        enableScripts: true,
        enableFindWidget: true,
        // Else the filters would be lost at each look at a source file.
        retainContextWhenHidden: true,
        localResourceRoots: [],
      },
    );
    this.report.webview.html = html;
  }

  dispose(): void {
    this.provider.dispose();
    this.report?.dispose();
  }
}
