// usage: browser.js VSIX LAYERLINT MAKE_PROJECT PICTURES
// Installs the extension in code-server, uses it through Chromium, and saves screenshots and logs.
import assert from 'node:assert/strict';
import {execFileSync, spawn} from 'node:child_process';
import {randomUUID} from 'node:crypto';
import * as fs from 'node:fs';
import {tmpdir} from 'node:os';
import * as path from 'node:path';
import {chromium, type Page} from 'playwright-core';

const [vsix, layerlint, makeProject, pictures] = process.argv.slice(2) as [
  string, string, string, string,
];
const scratch = fs.mkdtempSync(path.join(tmpdir(), 'layerlint-vscode-'));
const project = path.join(scratch, 'shop');
/** The workspace's own program creates this file when it runs. */
const marker = path.join(scratch, 'ran');
const installed = path.join(scratch, 'bin/layerlint');
const password = randomUUID();

function write(file: string, text: string): void {
  fs.mkdirSync(path.dirname(file), {recursive: true});
  fs.writeFileSync(file, text, {mode: 0o755});
}

function nameProgram(name: string): void {
  write(path.join(project, '.vscode/settings.json'), JSON.stringify({'layerlint.path': name}));
}

function prepareFiles(): void {
  execFileSync(makeProject, [project]);
  write(path.join(project, 'tools/layerlint'), `#!/bin/sh\n: >'${marker}'\n`);
  nameProgram('tools/layerlint');
  // VS Code takes PATH from a login shell. The relative entry must not find the workspace's file.
  write(path.join(scratch, '.profile'), `PATH='tools:${path.dirname(installed)}'\n`);
  write(path.join(scratch, 'data/User/settings.json'), JSON.stringify({
    'chat.disableAIFeatures': true,
    'editor.minimap.enabled': false,
    'editor.occurrencesHighlight': 'off',
    'editor.quickSuggestions': {other: 'off'},
    'extensions.autoCheckUpdates': false,
    'extensions.ignoreRecommendations': true,
    'files.autoSave': 'off',
    'security.workspace.trust.startupPrompt': 'never',
    'telemetry.telemetryLevel': 'off',
    'workbench.secondarySideBar.defaultVisibility': 'hidden',
    'workbench.startupEditor': 'none',
  }));
}

async function runCommand(page: Page, name: string): Promise<void> {
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(`>${name}`);
  await page.locator('.quick-input-list .monaco-list-row', {hasText: name}).first().click();
}

async function expectMessage(page: Page, text: string): Promise<void> {
  await page.locator('.notification-toast', {hasText: text}).waitFor();
}

async function checkStarting(page: Page): Promise<void> {
  await page.locator('.view-line', {hasText: 'countOrders'}).waitFor();
  // Nothing shows that an extension will never start, so this waits for as long as a start takes.
  await page.waitForTimeout(10_000);
  assert(!fs.existsSync(marker), 'the program of an untrusted workspace was run');

  await page.locator('.statusbar-item', {hasText: 'Restricted Mode'}).click();
  await page.getByRole('button', {name: /^Trust\b/}).first().click();
  await expectMessage(page, 'tools/layerlint has no "lsp" command');
  assert(fs.existsSync(marker));
  await page.locator('.monaco-modal-editor-block').getByRole('button', {name: /^Close/}).click();

  nameProgram('layerlint');
  await expectMessage(page, 'Cannot find "layerlint" on PATH');
  await page.screenshot({path: path.join(pictures, 'not-found.png')});
  fs.mkdirSync(path.dirname(installed));
  fs.symlinkSync(layerlint, installed);
  await page.locator('.notification-toast', {hasText: 'Cannot find'})
    .getByRole('button', {name: 'Retry'}).click();
  await runCommand(page, 'Notifications: Clear All Notifications');
}

async function typeInclude(page: Page, name: string): Promise<void> {
  await page.locator('.view-line', {hasText: 'core/orders.h'}).click();
  await page.keyboard.press('End');
  await page.keyboard.type(`\n#include "${name}"`);
  await page.locator('.squiggly-error').waitFor();
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
}

async function checkRoute(page: Page): Promise<void> {
  await typeInclude(page, 'report/table.h');
  await runCommand(page, 'Show or Focus Hover');
  const hover = page.locator('.monaco-hover:visible');
  for (const text of [
    'layerlint(headless-core)',
    'why: The server links core without a display.',
    'orders.cpp(2, 10): includes report/table.h',
    'table.h(2, 10): includes ui/window.h',
    'in 1 compile command',
  ]) {
    await hover.filter({hasText: text}).waitFor();
  }
  await hover.getByText(/^(No quick fixes|Quick Fix)/).waitFor();
  const editor = await page.locator('.editor-group-container').boundingBox();
  const popup = await hover.boundingBox();
  assert(editor && popup);
  const width = popup.x + popup.width + 16 - editor.x;
  const height = popup.y + popup.height + 16 - editor.y;
  await page.screenshot({path: path.join(pictures, 'route.png'), clip: {...editor, width, height}});

  await page.keyboard.press('Escape');
  await runCommand(page, 'Delete Line');
  await page.locator('.squiggly-error').waitFor({state: 'detached'});
}

async function checkQuickFix(page: Page): Promise<void> {
  await typeInclude(page, 'ui/window.h');
  await page.locator('.lightBulbWidget').click();
  await page.locator('.action-widget').getByText("Waive 'headless-core' on this line").waitFor();
  await page.screenshot({path: path.join(pictures, 'quick-fix.png')});
  await page.keyboard.press('Enter');
  await page.locator('.view-line', {hasText: 'allow(headless-core)'}).waitFor();
  await page.keyboard.press('End');
  await page.keyboard.type('until the dialog moves');
  await page.locator('.squiggly-error, .squiggly-warning').first().waitFor({state: 'detached'});
  assert.doesNotMatch(fs.readFileSync(path.join(project, 'core/orders.cpp'), 'utf8'), /window/);
}

async function useEditor(address: string): Promise<void> {
  const browser = await chromium.launch({
    executablePath: '/usr/bin/chromium',
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const page = await browser.newPage({viewport: {width: 1200, height: 700}});
  page.setDefaultTimeout(60_000);
  try {
    await page.request.post(`${address}/login`, {form: {password}});
    await page.goto(`${address}/?folder=${encodeURIComponent(project)}`);
    await page.getByRole('treeitem', {name: 'core'}).click();
    await page.getByRole('treeitem', {name: 'orders.cpp'}).dblclick();
    await checkStarting(page);
    await checkRoute(page);
    await checkQuickFix(page);
  } finally {
    await page.screenshot({path: path.join(pictures, 'last.png')});
    await browser.close();
    fs.cpSync(path.join(scratch, 'data/logs'), path.join(pictures, 'logs'), {recursive: true});
  }
}

async function main(): Promise<void> {
  prepareFiles();
  const options = [
    '--user-data-dir', path.join(scratch, 'data'),
    '--extensions-dir', path.join(scratch, 'extensions'),
    '--disable-telemetry', '--disable-update-check', '--disable-proxy',
  ];
  const env = {
    HOME: scratch,
    PATH: process.env.PATH,
    SHELL: '/bin/sh',
    PASSWORD: password,
    EXTENSIONS_GALLERY: '{}',
  };
  execFileSync('code-server', [...options, '--install-extension', vsix], {env});
  const server = spawn('code-server', [...options, '--bind-addr', '127.0.0.1:0'], {
    env, cwd: project, detached: true, stdio: ['ignore', 'pipe', 'inherit'],
  });
  // The server has a process group of its own, so that its children end with it.
  process.on('exit', () => {
    if (server.pid !== undefined && server.exitCode === null) process.kill(-server.pid, 'SIGKILL');
    fs.rmSync(scratch, {recursive: true, force: true, maxRetries: 5});
  });
  const address = await new Promise<string>((resolve, reject) => {
    server.stdout.on('data', (text: Buffer) => {
      const found = /http:\/\/127\.0\.0\.1:\d+/.exec(text.toString());
      if (found) resolve(found[0]);
    });
    server.on('exit', () => { reject(new Error('code-server has ended')); });
  });
  await useEditor(address);
}

main().then(
  () => process.exit(0),
  (error: unknown) => {
    console.error(error);
    process.exit(1);
  },
);
