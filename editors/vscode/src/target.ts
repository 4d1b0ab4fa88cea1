// The pickers for the ROCm release and the GPUs.

import * as vscode from "vscode";

import type { Server } from "./server";

export async function chooseTarget(server: Server, folder: vscode.Uri): Promise<void> {
  const uri = folder.toString();
  const targets = await server.execute("listTargets", { uri });
  const savedGpus = targets.saved?.arch ?? [];

  const releases = targets.rocm.map((label) => ({
    label,
    description: label === targets.saved?.rocm ? "current" : "",
  }));
  const release = await vscode.window.showQuickPick(releases, { title: "ROCm release" });
  if (!release) return;

  const descriptions = new Map(targets.arch.map(({ name, description }) => [name, description]));
  const gpus = [...new Set([...descriptions.keys(), ...savedGpus])].map((label) => ({
    label,
    description: descriptions.get(label) ?? "",
    picked: savedGpus.includes(label),
  }));
  const chosen = await vscode.window.showQuickPick(gpus, {
    title: "GPUs",
    placeHolder: "With none ticked, the port suits both wave sizes",
    canPickMany: true,
    matchOnDescription: true,
  });
  if (!chosen) return;

  // An unchanged list is not sent, so that it keeps its order and suffixes such as `:xnack+`.
  const isUnchanged = gpus.every((gpu) => gpu.picked === chosen.includes(gpu));
  const arch = isUnchanged ? undefined : chosen.map((gpu) => gpu.label);
  await server.execute("setTarget", { uri, rocm: release.label, arch });
}
