// The entry point of the page: fills each section from the embedded JSON data.
/* global FindingList, DependencyMatrix, showCost */
/* global element, button, select, counted, locationOf, formatBackticks */
'use strict';

const CUT_PAIRS_SHOWN = 12;

/**
 * Fills the list of a section, or hides the section if there is nothing for it.
 * @param {string} section
 * @param {HTMLElement[]} items
 */
function fillSection(section, items) {
  select(section).hidden = !items.length;
  const list = select(`${section} > :is(ul, ol)`);
  for (const item of items) list.append(item);
}

/**
 * @param {Problem} problem
 * @param {string} className
 * @returns {HTMLElement}
 */
function problemCard(problem, className) {
  const card = element('li', className);
  if (problem.location) {
    card.append(element('p', 'top', element('code', 'location', problem.location)));
  }
  card.append(element('p', 'message', problem.cause));
  if (problem.help) {
    const help = element('dd', '', formatBackticks(problem.help));
    card.append(element('dl', '', element('dt', '', 'help'), help));
  }
  return card;
}

/**
 * @param {Rule} rule
 * @param {FindingList} list
 * @returns {HTMLElement}
 */
function ruleRow(rule, list) {
  const counts = rule.severity
    ? button(`counts ${rule.severity}`, rule.counts, () => list.showRule(rule.id))
    : element('span', 'counts passed', rule.counts);
  const text = element('div', '', element('strong', '', rule.id), ' ',
    element('span', 'quiet', rule.description));
  if (rule.why) text.append(element('p', '', rule.why));
  return element('li', '', text, counts);
}

/**
 * @param {Hotspot} hotspot
 * @param {number} maxFiles
 * @param {FindingList} list
 * @returns {HTMLElement}
 */
function hotspotRow(hotspot, maxFiles, list) {
  const text = element('div', '', element('code', 'location', locationOf(hotspot)), ' ',
    element('code', 'quiet', `→ ${hotspot.target}`));
  const files = button('counts bar', counted(hotspot.files, 'file'),
    () => list.showSelection(`through ${locationOf(hotspot)}`, hotspot.findings));
  files.style.setProperty('--share', `${(100 * hotspot.files) / maxFiles}%`);
  return element('li', '', text, files);
}

/**
 * @param {Pair} pair
 * @param {FindingList} list
 * @returns {HTMLElement}
 */
function pairRow(pair, list) {
  const name = `${pair.from} → ${pair.to}`;
  const className = pair.inCut ? 'counts error' : 'counts';
  // A pair has no findings to show if the baseline or a waiver hides them all.
  const counts = pair.findings.length
    ? button(className, pair.counts, () => list.showSelection(name, pair.findings))
    : element('span', className, pair.counts);
  return element('li', '', element('code', pair.inCut ? 'location' : '', name), counts);
}

/**
 * A folded list of pairs. Its rows are made when it is first opened, as there may be thousands.
 * @param {string} label
 * @param {Pair[]} pairs
 * @param {FindingList} list
 * @returns {HTMLElement}
 */
function foldedPairs(label, pairs, list) {
  const rows = element('ol', 'rows');
  const folded = element('details', '', element('summary', '', label), rows);
  folded.hidden = !pairs.length;
  folded.addEventListener('toggle', () => {
    for (const pair of pairs) rows.append(pairRow(pair, list));
  }, {once: true});
  return folded;
}

/**
 * @param {CycleGroup} group
 * @param {FindingList} list
 * @returns {HTMLElement}
 */
function cycleCard(group, list) {
  const cut = group.pairs.filter(pair => pair.inCut);
  const restOfCut = cut.slice(CUT_PAIRS_SHOWN);
  const uncut = group.pairs.slice(cut.length);
  const sentence = `${group.cut[0].toUpperCase()}${group.cut.slice(1)}:`;
  return element('li', '',
    element('p', 'top', element('strong', '', sentence), element('span', 'quiet', group.rule)),
    element('ol', 'rows', ...cut.slice(0, CUT_PAIRS_SHOWN).map(pair => pairRow(pair, list))),
    foldedPairs(`${counted(restOfCut.length, 'more pair')} in the cut`, restOfCut, list),
    foldedPairs(`${counted(uncut.length, 'pair')} outside the cut`, uncut, list));
}

/** @param {Report} report */
function showReport(report) {
  document.title = `${report.project}: ${report.verdict} - layerlint`;
  select('#project').textContent = report.project;
  select('#verdict').textContent = report.verdict;
  select('#verdict').className = report.verdict === 'passed' ? 'passed' : 'error';
  select('#reason').textContent = report.reason;
  select('#read').textContent = `Read ${report.read}.`;
  select('#version').textContent = `layerlint ${report.version}`;

  const list = new FindingList(report);
  fillSection('#problems', report.problems.map(problem => problemCard(problem, 'error')));
  fillSection('#rules', report.rules.map(rule => ruleRow(rule, list)));
  fillSection('#cycles', report.cycles.map(group => cycleCard(group, list)));
  fillSection('#hotspots',
    report.hotspots.map(hotspot => hotspotRow(hotspot, report.hotspots[0].files, list)));
  fillSection('#unchecked', report.unchecked.map(text => element('li', '', formatBackticks(text))));
  fillSection('#notes', report.notes.map(note => problemCard(note, '')));
  if (report.cost) showCost(report.cost);
  new DependencyMatrix(report, (label, findings) => list.showSelection(label, findings));
}

showReport(JSON.parse(select('#data').textContent || ''));
