// What PageTest.cpp's scripts use to act on the page and to tell what they see.
/* global part */
/* exported say, texts, press, enter, matrixCells */
'use strict';

/**
 * Adds a line to the answer, in hexadecimal so that it passes through HTML unchanged.
 * @param {string | string[]} text A list is joined.
 */
function say(text) {
  const bytes = new TextEncoder().encode([text].flat().join(' | '));
  const digits = [...bytes].map(byte => byte.toString(16).padStart(2, '0'));
  part('#answer').append(`${digits.join('')} `);
}

addEventListener('error', event => say(`uncaught: ${event.message}`));
addEventListener('securitypolicyviolation', event => say(`tried to load ${event.blockedURI}`));

/**
 * @param {string} selector
 * @returns {HTMLElement[]} Those that a visitor can see.
 */
function shown(selector) {
  const all = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));
  return [...all].filter(found => found.getClientRects().length);
}

/**
 * @param {string} selector
 * @returns {string[]}
 */
function texts(selector) {
  return shown(selector).map(found => found.textContent || '');
}

/** @param {string} start How the text or the title of a button starts. */
function press(start) {
  const found = shown('button').find(
    candidate => [candidate.textContent || '', candidate.title].some(s => s.startsWith(start)));
  if (!found) throw new Error(`no button starts with ${start}`);
  found.click();
}

/**
 * @param {string} selector
 * @param {string} value
 */
function enter(selector, value) {
  const field = /** @type {HTMLInputElement} */ (part(selector));
  field.value = value;
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type));
}

/** @returns {string[]} The title and the mark of each cell with a number. */
function matrixCells() {
  return shown('#matrix td button').map(cell => `${cell.title} ${cell.className}`.trim());
}
