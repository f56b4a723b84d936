// Finds the layerlint to run. Each error's message is written for the user.
import {execFile} from 'node:child_process';
import {accessSync, constants, statSync} from 'node:fs';
import {homedir} from 'node:os';
import * as path from 'node:path';
import {promisify} from 'node:util';

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

function locate(given: string, workspace: string | undefined): string {
  const lacksExtension = process.platform === 'win32' && path.extname(given) === '';
  const setting = lacksExtension ? `${given}.exe` : given;
  if (setting !== path.basename(setting)) {
    const file = setting.startsWith('~/')
      ? path.join(homedir(), setting.slice(2))
      : path.resolve(workspace ?? homedir(), setting);
    if (!isProgram(file)) throw new Error(`layerlint.path names ${file}, which is not a program.`);
    return file;
  }
  // A relative entry of PATH, such as "." or an empty one, would find a file of the workspace.
  const found = (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, setting))
    .find(isProgram);
  if (found === undefined) {
    throw new Error(`Cannot find "${setting}" on PATH. Install layerlint, or set layerlint.path.`);
  }
  return found;
}

/** The absolute path of the program that the setting names, if it has a language server. */
export async function findProgram(setting: string, workspace: string | undefined): Promise<string> {
  const program = locate(setting.trim() || 'layerlint', workspace);
  // Without this, an older release would only be reported as a server that keeps crashing.
  const {stdout} = await promisify(execFile)(program, ['--help'], {timeout: 30_000});
  if (!/^\s+lsp\s/m.test(stdout)) {
    throw new Error(`${program} has no "lsp" command. Upgrade layerlint, or set layerlint.path.`);
  }
  return program;
}
