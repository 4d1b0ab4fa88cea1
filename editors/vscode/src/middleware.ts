// Where VS Code needs more than the language client does by itself.

import * as vscode from "vscode";
import {
  ResponseError,
  TextDocumentEdit,
  type ApplyWorkspaceEditParams,
  type Middleware,
} from "vscode-languageclient/node";

/** The loaded documents that `params` changes, each with the version that the server saw, if any. */
function editedDocuments(params: ApplyWorkspaceEditParams): [vscode.TextDocument, number | null][] {
  const edits = (params.edit.documentChanges ?? []).filter((change) => TextDocumentEdit.is(change));
  const versions = new Map(
    edits.map(({ textDocument }) => [vscode.Uri.parse(textDocument.uri).toString(), textDocument.version]),
  );
  return vscode.workspace.textDocuments.flatMap((document) => {
    const version = versions.get(document.uri.toString());
    return version === undefined ? [] : [[document, version]];
  });
}

let previews = 0;

/** Whether an edit of the server's waits in the Refactor Preview. */
export function isPreviewing(): boolean {
  return previews > 0;
}

export const middleware: Middleware = {
  // VS Code keeps source actions out of the light bulb, which is where people look for "convert it all".
  async provideCodeActions(document, range, context, token, next) {
    const actions = (await next(document, range, context, token)) ?? [];
    const codeActions = actions.filter((action) => action instanceof vscode.CodeAction);
    if (!context.only && codeActions.some((action) => action.isPreferred)) {
      for (const action of codeActions) {
        if (action.kind && vscode.CodeActionKind.SourceFixAll.contains(action.kind)) {
          action.kind = vscode.CodeActionKind.QuickFix;
          // Actions without diagnostics are listed last.
          action.diagnostics = [...context.diagnostics];
        }
      }
    }
    return actions;
  },

  workspace: {
    async handleApplyEdit(params, next) {
      // The server read such a file from disk, because it does not count it among the open sources.
      const unseen = editedDocuments(params).find(
        ([document, version]) => version === null && document.isDirty,
      );
      if (unseen) {
        const name = vscode.workspace.asRelativePath(unseen[0].uri);
        return { applied: false, failureReason: `${name} has unsaved changes. Save it and try again.` };
      }

      const versions = new Map(editedDocuments(params).map(([document]) => [document, document.version]));
      const needsPreview = params.edit.changeAnnotations !== undefined;
      if (needsPreview) previews++;
      let result;
      try {
        result = await next(params, new vscode.CancellationTokenSource().token);
      } finally {
        if (needsPreview) previews--;
      }
      // VS Code saves after a refactoring only if it changed several files.
      const saves = vscode.workspace.getConfiguration("files").get<boolean>("refactoring.autoSave");
      if (saves && params.metadata?.isRefactoring && !(result instanceof ResponseError) && result.applied) {
        const unsaved = editedDocuments(params).filter(
          ([document]) =>
            document.isDirty && !document.isUntitled && document.version !== (versions.get(document) ?? 1),
        );
        await Promise.all(unsaved.map(async ([document]) => document.save()));
      }
      return result;
    },
  },
};
