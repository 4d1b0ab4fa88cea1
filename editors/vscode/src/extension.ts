// The VS Code client of hipify-ls.

import * as vscode from "vscode";
import { MessageType } from "vscode-languageclient/node";

import { commands } from "./commands";
import { show } from "./messages";
import { PATH_SETTING } from "./program";
import { Server } from "./server";
import { StatusItem } from "./status";
import { Views } from "./views";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("hipify-ls", { log: true });
  const status = new StatusItem();
  const views = new Views();
  const server = (running = new Server(context, log, status, views));
  context.subscriptions.push(
    log,
    status,
    views,
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(PATH_SETTING)) await server.restart();
    }),
  );

  for (const [name, run] of Object.entries(commands(server, views, log))) {
    const command = vscode.commands.registerCommand(`hipify-ls.${name}`, async () => {
      try {
        await run();
      } catch (error) {
        show(MessageType.Error, (error as Error).message);
      }
    });
    context.subscriptions.push(command);
  }
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
