// Notifications, and the server's question before it writes files.

import * as vscode from "vscode";
import {
  MessageType,
  type MessageActionItem,
  type ShowMessageRequestParams,
} from "vscode-languageclient/node";

/** Messages quote file names, and VS Code would make a link to a command of `[name](command:…)`. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}

export function show(type: MessageType, message: string): void {
  const text = withoutLinks(message);
  if (type === MessageType.Error) void vscode.window.showErrorMessage(text);
  else if (type === MessageType.Warning) void vscode.window.showWarningMessage(text);
  else void vscode.window.showInformationMessage(text);
}

/**
 * A notification with buttons hides itself after ten seconds, and a dialog would cover the diff that the
 * question is about. A progress notification does neither, and its text can hold a link to a command.
 */
export class Question {
  private reply: ((agrees: boolean) => void) | undefined;

  get isOpen(): boolean {
    return this.reply !== undefined;
  }

  /** The first action agrees, and the second is to cancel. */
  async ask({ message, actions }: ShowMessageRequestParams): Promise<MessageActionItem | null> {
    const agreement = actions?.[0];
    if (!agreement) return null;
    this.answer(false);
    const answer = new Promise<boolean>((resolve) => (this.reply = resolve));
    void vscode.commands.executeCommand("setContext", "hipify.isAsking", true);
    const title = `${withoutLinks(message)} [${agreement.title}](command:hipify-ls.agree)`;
    const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
    const agrees = await vscode.window.withProgress(options, (progress, cancellation) => {
      // A bar with a value stands still: nothing is running.
      progress.report({ increment: 100 });
      cancellation.onCancellationRequested(() => {
        this.answer(false);
      });
      return answer;
    });
    return agrees ? agreement : null;
  }

  answer(agrees: boolean): void {
    this.reply?.(agrees);
    this.reply = undefined;
    void vscode.commands.executeCommand("setContext", "hipify.isAsking", false);
  }
}
