// The read-only diff and the porting report.

import * as vscode from "vscode";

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
    await vscode.window.showTextDocument(uri);
  }

  async closeDiffs(): Promise<void> {
    const isDiff = ({ input }: vscode.Tab): boolean =>
      input instanceof vscode.TabInputText && input.uri.scheme === SCHEME;
    await vscode.window.tabGroups.close(
      vscode.window.tabGroups.all.flatMap((group) => group.tabs.filter(isDiff)),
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
