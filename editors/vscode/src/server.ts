// Starts, restarts and talks to the server.

import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import * as vscode from "vscode";
import {
  ExecuteCommandRequest,
  LanguageClient,
  RevealOutputChannelOn,
  type DidChangeConfigurationSignature,
  ShowMessageNotification,
  ShowMessageRequest,
  State,
  type StaticFeature,
} from "vscode-languageclient/node";

import { Question, show, withoutLinks } from "./messages";
import { middleware } from "./middleware";
import { configuredPath, findProgram, PATH_SETTING } from "./program";
import { reviewNotification, statusNotification, type Commands } from "./protocol";
import type { StatusItem } from "./status";
import type { Views } from "./views";

/** Those of unnamed buffers. Every saved file is sent, since the settings can make a source of any. */
const LANGUAGES = ["cuda-cpp", "hip", "cpp", "c", "cmake", "makefile"];

const statusCapability: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { hipifyStatus: true };
  },
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

/** The client would mark every line of the server's log as an error. */
function forwardLog(input: Readable, log: vscode.LogOutputChannel): void {
  createInterface(input).on("line", (line) => {
    log.info(line);
  });
}

export class Server {
  readonly question = new Question();
  /** Why the last start failed. */
  private failure: string | undefined;
  /** Restarts queue up behind this, and commands wait for it. */
  private client = Promise.resolve<LanguageClient | undefined>(undefined);

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
    private readonly status: StatusItem,
    private readonly views: Views,
  ) {}

  async restart(): Promise<void> {
    this.client = this.stop().then(() => this.start());
    await this.client;
  }

  async stop(): Promise<void> {
    const client = await this.client;
    await client?.dispose().catch((error: unknown) => {
      this.log.warn("The server did not stop in good order.", error);
    });
  }

  async execute<Name extends keyof Commands>(
    name: Name,
    argument: Commands[Name]["argument"],
  ): Promise<Commands[Name]["result"]> {
    const client = await this.client;
    if (!client?.isRunning()) {
      throw new Error(this.failure ?? 'The server is not running. "Hipify: Show Log" says why.');
    }
    const params = { command: `hipify.${name}`, arguments: argument ? [argument] : [] };
    return (await client.sendRequest(ExecuteCommandRequest.type, params)) as Commands[Name]["result"];
  }

  private async start(): Promise<LanguageClient | undefined> {
    this.failure = undefined;
    try {
      const client = await this.createClient();
      await client.start();
      return client;
    } catch (error) {
      void this.explainFailure(error as Error);
      return undefined;
    }
  }

  private async createClient(): Promise<LanguageClient> {
    const path = configuredPath();
    /** A new path stops this server, and a message that is sent meanwhile would fail. */
    const didChangeConfiguration = async (
      sections: string[] | undefined,
      next: DidChangeConfigurationSignature,
    ): Promise<void> => {
      if (configuredPath() === path) await next(sections);
    };
    const { command, cwd } = await findProgram(this.context);
    this.log.info(`Starting ${command}`);
    const client = new LanguageClient(
      "hipify",
      "hipify-ls",
      { command, args: ["serve"], options: { cwd } },
      {
        documentSelector: [
          { scheme: "file" },
          ...LANGUAGES.map((language) => ({ scheme: "untitled", language })),
        ],
        initializationOptions: () => vscode.workspace.getConfiguration().get<unknown>("hipify"),
        outputChannel: this.log,
        stdioOptions: { stdout: forwardLog, stderr: forwardLog },
        middleware: { ...middleware, workspace: { ...middleware.workspace, didChangeConfiguration } },
        // Its own notifications show stack traces. The log has them.
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      },
    );
    client.registerFeature(statusCapability);
    client.onNotification(statusNotification, (status) => {
      this.status.show(status);
    });
    client.onNotification(reviewNotification, ({ diff }) => this.views.showDiff(diff, "Workspace"));
    client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
      show(type, message);
    });
    client.onRequest(ShowMessageRequest.type, (params) => this.question.ask(params));
    client.onDidChangeState(({ newState }) => {
      if (newState !== State.Stopped) return;
      this.status.showStopped();
      this.question.answer(false);
    });
    return client;
  }

  private async explainFailure(error: Error): Promise<void> {
    this.failure = error.message;
    this.log.error(error.message);
    this.status.showStopped(error.message);
    const choice = await vscode.window.showErrorMessage(
      withoutLinks(error.message),
      "Open Settings",
      "Show Log",
    );
    if (choice === "Open Settings") {
      await vscode.commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
    } else if (choice === "Show Log") {
      this.log.show();
    }
  }
}
