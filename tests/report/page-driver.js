// Helpers with which the scripts in PageTest.cpp click through the page and report what it shows.
/* global select */
/* exported say, texts, press, enter, matrixCells */
'use strict';

/**
 * Reports a line to the test. It is written in hexadecimal, so that HTML escaping cannot alter it.
 * @param {string | string[]} text A list is joined with ' | '.
 */
function say(text) {
  const bytes = new TextEncoder().encode([text].flat().join(' | '));
  const digits = [...bytes].map(byte => byte.toString(16).padStart(2, '0'));
  select('#answer').append(`${digits.join('')} `);
}

addEventListener('error', event => say(`uncaught: ${event.message}`));
addEventListener('securitypolicyviolation', event => say(`tried to load ${event.blockedURI}`));

/**
 * @param {string} selector
 * @returns {HTMLElement[]} The matching elements that are visible.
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

/** @param {string} start The start of the text or title of the button to click. */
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
  const field = /** @type {HTMLInputElement} */ (select(selector));
  field.value = value;
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type));
}

/** @returns {string[]} The title and the severity class of each cell that is not empty. */
function matrixCells() {
  return shown('#matrix td button').map(cell => `${cell.title} ${cell.className}`.trim());
}
