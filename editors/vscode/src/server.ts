// Starts, restarts and talks to the server.

import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import * as vscode from "vscode";
import { ExecuteCommandRequest, LanguageClient, State, type StaticFeature } from "vscode-languageclient/node";

import { middleware } from "./middleware";
import { findProgram, PATH_SETTING } from "./program";
import { reviewNotification, statusNotification, type Commands } from "./protocol";
import type { StatusItem } from "./status";
import type { Views } from "./views";

const LANGUAGES = ["cuda-cpp", "hip", "cpp", "c", "cmake", "makefile"];
/** Files that VS Code has no language for, or whose language is mostly none of our business. */
const PATTERN = "**/{CMakeLists.txt,*.cmake,Makefile.*,setup.py,*.[cC][uU],*.[cC][uU][hH],*.inc,*.tcc}";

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
      throw new Error('The server is not running. "Hipify: Show Log" says why.');
    }
    const params = { command: `hipify.${name}`, arguments: argument ? [argument] : [] };
    return (await client.sendRequest(ExecuteCommandRequest.type, params)) as Commands[Name]["result"];
  }

  private async start(): Promise<LanguageClient | undefined> {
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
    const { command, cwd } = await findProgram(this.context);
    this.log.info(`Starting ${command}`);
    const client = new LanguageClient(
      "hipify",
      "hipify-ls",
      { command, args: ["serve"], options: { cwd } },
      {
        documentSelector: [
          ...["file", "untitled"].flatMap((scheme) => LANGUAGES.map((language) => ({ scheme, language }))),
          { scheme: "file", pattern: PATTERN },
        ],
        initializationOptions: () => vscode.workspace.getConfiguration().get<unknown>("hipify"),
        outputChannel: this.log,
        stdioOptions: { stdout: forwardLog, stderr: forwardLog },
        middleware,
      },
    );
    client.registerFeature(statusCapability);
    client.onNotification(statusNotification, (status) => {
      this.status.show(status);
    });
    client.onNotification(reviewNotification, ({ diff }) => this.views.showDiff(diff, "Workspace"));
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped) this.status.showStopped();
    });
    return client;
  }

  private async explainFailure(error: Error): Promise<void> {
    this.log.error(error.message, error.cause);
    this.status.showStopped();
    const choice = await vscode.window.showErrorMessage(
      `hipify-ls: ${error.message}`,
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
