// Shows where the bytes that the compiler reads come from, as a treemap, and the dearest lines.
/* global element, select, counted, locationOf */
/* exported showCost */
'use strict';

/** The width of the treemap, divided by its height. The style sheet has the same. */
const TREEMAP_RATIO = 4;
/** Smaller areas are too small for a label, so they share one tile. */
const SMALLEST_AREA = 0.015;

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * @param {number} bytes
 * @returns {string}
 */
function formatBytes(bytes) {
  const unit = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 4);
  return `${Number((bytes / 1000 ** unit).toPrecision(3))} ${['B', 'kB', 'MB', 'GB', 'TB'][unit]}`;
}

/** @param {Area[]} areas */
function sumOf(areas) {
  return areas.reduce((sum, area) => sum + area.bytes, 0);
}

/**
 * Divides the box among the areas, which are sorted by size. Each cut halves the bytes and crosses
 * the longer side, which keeps the tiles close to squares.
 * @param {Area[]} areas
 * @param {Box} box
 * @returns {[Area, Box][]}
 */
function layOutTreemap(areas, box) {
  if (areas.length <= 1) return areas.map(area => [area, box]);
  const total = sumOf(areas);
  let count = 1;
  let bytes = areas[0].bytes;
  while (count < areas.length - 1 && bytes + areas[count].bytes <= total / 2) {
    bytes += areas[count++].bytes;
  }
  const first = {...box};
  const second = {...box};
  if (box.width * TREEMAP_RATIO >= box.height) {
    first.width *= bytes / total;
    Object.assign(second, {x: box.x + first.width, width: box.width - first.width});
  } else {
    first.height *= bytes / total;
    Object.assign(second, {y: box.y + first.height, height: box.height - first.height});
  }
  return [...layOutTreemap(areas.slice(0, count), first),
    ...layOutTreemap(areas.slice(count), second)];
}

/**
 * @param {HTMLElement} map
 * @param {Area[]} areas
 * @param {(bytes: number) => string} describe
 */
function drawTreemap(map, areas, describe) {
  const total = sumOf(areas);
  const tiles = areas.filter(area => area.bytes >= total * SMALLEST_AREA);
  const small = areas.filter(area => area.bytes && !tiles.includes(area));
  if (small.length === 1) tiles.push(small[0]);
  if (small.length > 1) {
    tiles.push({name: `${small.length} others`, isOwn: small.every(area => area.isOwn),
      bytes: sumOf(small)});
  }
  tiles.sort((a, b) => b.bytes - a.bytes);
  for (const [area, box] of layOutTreemap(tiles, {x: 0, y: 0, width: 100, height: 100})) {
    const tile = element('div', area.isOwn ? 'own' : '',
      element('strong', '', area.name), element('span', '', describe(area.bytes)));
    tile.title = `${area.name}: ${describe(area.bytes)}`;
    Object.assign(tile.style,
      {left: `${box.x}%`, top: `${box.y}%`, width: `${box.width}%`, height: `${box.height}%`});
    map.append(tile);
  }
}

/** @param {Cost} cost */
function showCost(cost) {
  select('#cost').hidden = !cost.bytes;
  select('#total').textContent =
    `The total for ${counted(cost.commands, 'compile command')} is ${formatBytes(cost.bytes)}.`;
  /** @param {number} bytes */
  const describe = bytes => `${formatBytes(bytes)}, ${((100 * bytes) / cost.bytes).toFixed(1)}%`;

  const own = cost.areas.filter(area => area.isOwn);
  drawTreemap(select('#all-bytes'), [{name: 'This project', isOwn: true, bytes: sumOf(own)},
    ...cost.areas.filter(area => !area.isOwn)], describe);
  drawTreemap(select('#own-bytes'), own, describe);

  /**
   * @param {HTMLElement} text
   * @param {number} bytes
   * @param {number} most
   */
  const row = (text, bytes, most) => {
    const bar = element('span', 'counts bar', describe(bytes));
    bar.style.setProperty('--share', `${(100 * bytes) / most}%`);
    return element('li', '', text, bar);
  };
  select('#dear-lines').append(...cost.lines.map(line => row(
    element('div', '', element('code', 'location', locationOf(line)), ' ',
      element('code', 'quiet', `→ ${line.target}`)), line.saves, cost.lines[0].saves)));
  select('#dear-files').append(...cost.files.map(file => row(
    element('div', '', element('code', 'location', file.file), ' ',
      element('span', 'quiet', counted(file.commands, 'command'))), file.rebuilds, cost.bytes)));
}
