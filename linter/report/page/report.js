// Fills the page from its data.
/* global FindingList, Matrix, element, button, part, counted, placeOf, withCode */
'use strict';

/**
 * Fills the list of a section, or hides the section if there is nothing for it.
 * @param {string} section
 * @param {HTMLElement[]} items
 */
function fill(section, items) {
  part(section).hidden = !items.length;
  const list = part(`${section} > :is(ul, ol)`);
  for (const item of items) list.append(item);
}

/**
 * @param {Problem} problem
 * @param {string} className
 * @returns {HTMLElement}
 */
function problemCard(problem, className) {
  const card = element('li', className);
  if (problem.place) card.append(element('p', 'top', element('code', 'place', problem.place)));
  card.append(element('p', 'message', problem.cause));
  if (problem.help) {
    const help = element('dd', '', withCode(problem.help));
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
  const tally = rule.severity
    ? button(`tally ${rule.severity}`, rule.tally, () => list.showRule(rule.id))
    : element('span', 'tally passed', rule.tally);
  const text = element('div', '', element('strong', '', rule.id), ' ',
    element('span', 'quiet', rule.description));
  if (rule.why) text.append(element('p', '', rule.why));
  return element('li', '', text, tally);
}

/**
 * @param {Hotspot} spot
 * @param {number} mostFiles
 * @param {FindingList} list
 * @returns {HTMLElement}
 */
function hotspotRow(spot, mostFiles, list) {
  const text = element('div', '', element('code', 'place', placeOf(spot)), ' ',
    element('code', 'quiet', `→ ${spot.target}`));
  const files = button('tally bar', counted(spot.files, 'file'),
    () => list.showSelection(`through ${placeOf(spot)}`, spot.findings));
  files.style.setProperty('--share', `${(100 * spot.files) / mostFiles}%`);
  return element('li', '', text, files);
}

/** @param {Report} report */
function showReport(report) {
  document.title = `${report.project}: ${report.verdict} - layerlint`;
  part('#project').textContent = report.project;
  part('#verdict').textContent = report.verdict;
  part('#verdict').className = report.verdict === 'passed' ? 'passed' : 'error';
  part('#reason').textContent = report.reason;
  part('#read').textContent = `Read ${report.read}.`;
  part('#version').textContent = `layerlint ${report.version}`;

  const list = new FindingList(report);
  fill('#problems', report.problems.map(problem => problemCard(problem, 'error')));
  fill('#rules', report.rules.map(rule => ruleRow(rule, list)));
  fill('#hotspots', report.hotspots.map(spot => hotspotRow(spot, report.hotspots[0].files, list)));
  fill('#gaps', report.gaps.map(gap => element('li', '', withCode(gap))));
  fill('#notes', report.notes.map(note => problemCard(note, '')));
  new Matrix(report, (label, findings) => list.showSelection(label, findings));
}

showReport(JSON.parse(part('#data').textContent || ''));
