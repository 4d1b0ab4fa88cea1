// The workspace conversion, which waits for the user in the Refactor Preview or at the server's question.

import * as vscode from "vscode";
import { MessageType } from "vscode-languageclient/node";

import { show } from "./messages";
import { isPreviewing } from "./middleware";
import type { Changed } from "./protocol";
import type { Server } from "./server";
import type { Views } from "./views";

function opensFilesAsUtf8(): boolean {
  const files = vscode.workspace.getConfiguration("files");
  return files.get<string>("encoding", "").startsWith("utf8") && !files.get<boolean>("autoGuessEncoding");
}

export class Conversion {
  private running: Promise<void> | undefined;
  private isStartingOver = false;

  constructor(
    private readonly server: Server,
    private readonly views: Views,
  ) {}

  /** One that still waits for the user may be hidden and out of date, so it makes way. */
  async run(): Promise<void> {
    if (this.running) {
      if (this.isStartingOver || !(isPreviewing() || this.server.question.isOpen)) return;
      this.isStartingOver = true;
      if (isPreviewing()) await vscode.commands.executeCommand("refactorPreview.discard");
      this.server.question.answer(false);
      await Promise.allSettled([this.running]);
      this.isStartingOver = false;
    }
    this.running = this.convert().finally(() => (this.running = undefined));
    await this.running;
  }

  async undo(): Promise<void> {
    await this.views.followRenames((await this.server.execute("undoConversion", undefined)).renamed);
  }

  private async convert(): Promise<void> {
    let changed: Changed | null;
    try {
      changed = await this.server.execute("convertWorkspace", {
        review: true,
        otherEncoding: !opensFilesAsUtf8(),
      });
    } finally {
      await this.views.closeDiffs();
    }
    if (changed) await this.views.followRenames(changed.renamed);
    else if (!this.isStartingOver) show(MessageType.Info, "Nothing was converted.");
  }
}
