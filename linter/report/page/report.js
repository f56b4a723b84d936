// The entry point of the page: fills each section from the embedded JSON data.
/* global FindingList, DependencyMatrix */
/* global element, button, select, counted, locationOf, formatBackticks */
'use strict';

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
  fillSection('#hotspots',
    report.hotspots.map(hotspot => hotspotRow(hotspot, report.hotspots[0].files, list)));
  fillSection('#unchecked', report.unchecked.map(text => element('li', '', formatBackticks(text))));
  fillSection('#notes', report.notes.map(note => problemCard(note, '')));
  new DependencyMatrix(report, (label, findings) => list.showSelection(label, findings));
}

showReport(JSON.parse(select('#data').textContent || ''));
