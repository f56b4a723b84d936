// Starts `layerlint lsp`, which does all the work. package.json keeps the extension off in an
// untrusted workspace, so nothing here runs before the user trusts the workspace's settings.
import * as vscode from 'vscode';
import {LanguageClient} from 'vscode-languageclient/node';

import {findProgram} from './program';

const documentSelector = [
  ...['c', 'cpp', 'cuda-cpp', 'objective-c', 'objective-cpp'].map((language) => ({language})),
  // VS Code gives these included files another language, or none.
  {pattern: '**/*.{def,icc,inc,pch,tcc}'},
  {pattern: '**/.layerlint.yaml'},
].map((filter) => ({...filter, scheme: 'file'}));

let client: LanguageClient | undefined;
/** Restarts wait for each other, so that two servers never run at once. */
let lastRestart = Promise.resolve();

async function stop(): Promise<void> {
  const old = client;
  client = undefined;
  // This fails for a server that has died or is busy, whose process the client then ends itself.
  await old?.dispose().catch(() => undefined);
}

async function start(outputChannel: vscode.OutputChannel): Promise<void> {
  const command = await findProgram(
    vscode.workspace.getConfiguration('layerlint').get('path', ''),
    vscode.workspace.workspaceFolders?.[0]?.uri.fsPath,
  );
  outputChannel.appendLine(`Starting ${command} lsp`);
  client = new LanguageClient(
    'layerlint',
    {command, args: ['lsp']},
    {documentSelector, outputChannel},
  );
  await client.start();
}

async function showFailure(error: unknown): Promise<void> {
  const message = error instanceof Error ? error.message : String(error);
  const choice = await vscode.window.showErrorMessage(message, 'Open Setting', 'Retry');
  if (choice === 'Open Setting') {
    await vscode.commands.executeCommand('workbench.action.openSettings', 'layerlint.path');
  } else if (choice === 'Retry') {
    await vscode.commands.executeCommand('layerlint.restart');
  }
}

export function activate(context: vscode.ExtensionContext): void {
  const output = vscode.window.createOutputChannel('layerlint');
  const restart = (): void => {
    lastRestart = lastRestart
      .then(stop)
      .then(() => start(output))
      .catch((error: unknown) => void showFailure(error));
  };
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand('layerlint.restart', restart),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration('layerlint.path')) restart();
    }),
    // The server learns the workspace's folders only when it starts.
    vscode.workspace.onDidChangeWorkspaceFolders(restart),
  );
  restart();
}

export function deactivate(): Promise<void> {
  return lastRestart.then(stop);
}
