// The types of the data that Html.cpp embeds, and helpers that create elements. The helpers insert
// strings only as text nodes, so a file name is never parsed as markup.
/* exported element, button, select, counted, locationOf, formatBackticks */
'use strict';

/**
 * @typedef {{file: string, line: number, target: string}} Include
 * @typedef {{location: string, cause: string, help: string}} Problem
 * @typedef {{id: string, description: string, why: string, counts: string, severity: string}} Rule
 * @typedef {{from: string, to: string, counts: string, inCut: boolean, findings: number[]}} Pair
 * @typedef {{rule: string, cut: string, pairs: Pair[]}} CycleGroup
 * @typedef {Include & {files: number, findings: number[]}} Hotspot
 */

/**
 * @typedef {object} Finding
 * @property {string} rule
 * @property {'error' | 'warning'} severity
 * @property {string} file
 * @property {number} line
 * @property {string} message
 * @property {string[]} excerpt The source line before, in and after the marked part, or empty.
 * @property {string} chainLabel
 * @property {Include[]} chain
 * @property {string[]} paths Other files that the path filter should match.
 * @property {number} sourceList The index in `sourceLists` of the files that reach the line.
 * @property {string} why
 * @property {string[]} notes
 * @property {string} help
 */

/**
 * @typedef {{name: string, isOwn: boolean, bytes: number}} Area
 * @typedef {object} Cost
 * @property {number} commands
 * @property {number} bytes
 * @property {Area[]} areas
 * @property {(Include & {saves: number})[]} lines
 * @property {{file: string, commands: number, rebuilds: number}[]} files
 */

/**
 * Each arrow is [from node, to node, number of #include lines, ...indices of their findings].
 * @typedef {{nodes: string[], arrows: number[][]}} Drawing
 */

/**
 * Hotspots and arrows refer to a finding by its index in `findings`.
 * @typedef {object} Report
 * @property {string} project
 * @property {string} version
 * @property {string} verdict
 * @property {string} reason
 * @property {string} read
 * @property {string[]} unchecked
 * @property {Problem[]} problems
 * @property {Problem[]} notes
 * @property {Rule[]} rules
 * @property {Finding[]} findings
 * @property {string[][]} sourceLists
 * @property {CycleGroup[]} cycles
 * @property {Hotspot[]} hotspots
 * @property {Drawing} groups
 * @property {Drawing} files
 * @property {Cost} [cost]
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, className, ...children) {
  const created = document.createElement(tag);
  if (className) created.className = className;
  created.append(...children);
  return created;
}

/**
 * @param {string} className
 * @param {string} label
 * @param {() => void} action
 * @returns {HTMLButtonElement}
 */
function button(className, label, action) {
  const created = element('button', className, label);
  created.type = 'button';
  created.addEventListener('click', action);
  return created;
}

/**
 * Returns the first element that matches the selector, and throws if there is none.
 * @param {string} selector
 * @returns {HTMLElement}
 */
function select(selector) {
  const found = document.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * @param {{file: string, line: number}} location
 * @returns {string}
 */
function locationOf(location) {
  return `${location.file}:${location.line}`;
}

/**
 * Shows the parts of a message that are in backticks as <code> elements.
 * @param {string} text
 * @returns {HTMLElement}
 */
function formatBackticks(text) {
  const pieces = text.split(/`([^`]+)`/);
  return element('span', '',
    ...pieces.map((piece, index) => (index % 2 ? element('code', '', piece) : piece)));
}
