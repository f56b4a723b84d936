// The data that Html.cpp writes, and the one way in which it becomes elements: as text nodes.
/* exported element, button, part, counted, placeOf, withCode */
'use strict';

/**
 * @typedef {{file: string, line: number, target: string}} Include
 * @typedef {{place: string, cause: string, help: string}} Problem
 * @typedef {{id: string, description: string, why: string, tally: string, severity: string}} Rule
 * @typedef {Include & {files: number, findings: number[]}} Hotspot
 */

/**
 * @typedef {object} Finding
 * @property {string} rule
 * @property {'error' | 'warning'} severity
 * @property {string} file
 * @property {number} line
 * @property {string} message
 * @property {string[]} excerpt The text before, in and after the mark; or empty.
 * @property {string} chainLabel
 * @property {Include[]} chain
 * @property {string[]} paths The other files that it concerns.
 * @property {string} why
 * @property {string[]} notes
 * @property {string} help
 */

/**
 * Each arrow is its two nodes, its number of lines, and then the findings that sit on them.
 * @typedef {{nodes: string[], arrows: number[][]}} Drawing
 */

/**
 * A finding is referred to by its index in `findings`.
 * @typedef {object} Report
 * @property {string} project
 * @property {string} version
 * @property {string} verdict
 * @property {string} reason
 * @property {string} read
 * @property {string[]} gaps
 * @property {Problem[]} problems
 * @property {Problem[]} notes
 * @property {Rule[]} rules
 * @property {Finding[]} findings
 * @property {Hotspot[]} hotspots
 * @property {Drawing} groups
 * @property {Drawing} files
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {string} label
 * @param {() => void} action
 * @returns {HTMLButtonElement}
 */
function button(className, label, action) {
  const made = element('button', className, label);
  made.type = 'button';
  made.addEventListener('click', action);
  return made;
}

/**
 * @param {string} selector
 * @returns {HTMLElement}
 */
function part(selector) {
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
 * @param {{file: string, line: number}} place
 * @returns {string}
 */
function placeOf(place) {
  return `${place.file}:${place.line}`;
}

/**
 * Sets what layerlint's own sentences put in backticks as code.
 * @param {string} text
 * @returns {HTMLElement}
 */
function withCode(text) {
  const pieces = text.split(/`([^`]+)`/);
  return element('span', '',
    ...pieces.map((piece, index) => (index % 2 ? element('code', '', piece) : piece)));
}
