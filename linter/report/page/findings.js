// The list of findings and its filters.
/* global element, select, counted, locationOf, formatBackticks */
/* exported FindingList */
'use strict';

const FINDINGS_PER_PAGE = 50;

class FindingList {
  /** @param {Report} report */
  constructor(report) {
    this.findings = report.findings;
    this.sourceLists = report.sourceLists;
    this.rule = /** @type {HTMLSelectElement} */ (select('#rule'));
    this.path = /** @type {HTMLInputElement} */ (select('#path'));
    /** @type {Set<number> | null} The findings of the chosen matrix cell or hotspot, if any. */
    this.selection = null;
    /** @type {Finding[]} */
    this.matches = [];

    this.rule.append(new Option('All rules', ''));
    for (const {id, severity} of report.rules) {
      if (severity) this.rule.append(new Option(id, id));
    }
    this.rule.addEventListener('change', () => this.filter());
    this.path.addEventListener('input', () => this.filter());
    select('#selection').addEventListener('click', () => {
      this.selection = null;
      this.filter();
    });
    select('#more').addEventListener('click', () => this.showMore());
    select('#findings').hidden = !report.findings.length;
    this.filter();
  }

  /** @param {string} rule */
  showRule(rule) {
    this.jumpTo(rule, null);
  }

  /**
   * @param {string} label
   * @param {number[]} findings
   */
  showSelection(label, findings) {
    select('#selection').textContent = label;
    this.jumpTo('', new Set(findings));
  }

  /**
   * @param {string} rule
   * @param {Set<number> | null} selection
   */
  jumpTo(rule, selection) {
    this.rule.value = rule;
    this.path.value = '';
    this.selection = selection;
    this.filter();
    this.rule.focus({preventScroll: true});
    select('#findings').scrollIntoView();
  }

  filter() {
    const rule = this.rule.value;
    const wanted = this.path.value.trim().toLowerCase();
    /** @type {(path: string) => boolean} */
    const isWanted = path => path.toLowerCase().includes(wanted);
    const hasWantedSource = this.sourceLists.map(paths => paths.some(isWanted));
    this.matches = this.findings.filter((finding, index) =>
      (!rule || finding.rule === rule) &&
      (!this.selection || this.selection.has(index)) &&
      (hasWantedSource[finding.sourceList] ||
        isWanted(locationOf(finding)) || finding.paths.some(isWanted)));

    const all = counted(this.findings.length, 'finding');
    const some = `${this.matches.length.toLocaleString('en')} of ${all}`;
    select('#count').textContent = this.matches.length === this.findings.length ? all : some;
    select('#selection').hidden = !this.selection;
    select('#findings .cards').replaceChildren();
    this.showMore();
  }

  showMore() {
    const list = select('#findings .cards');
    const shown = list.children.length;
    list.append(...this.matches.slice(shown, shown + FINDINGS_PER_PAGE).map(FindingList.card));
    select('#more').hidden = list.children.length === this.matches.length;
  }

  /**
   * @param {Finding} finding
   * @returns {HTMLElement}
   */
  static card(finding) {
    const card = element('li', finding.severity,
      element('p', 'top', element('code', 'location', locationOf(finding)),
        element('span', 'quiet', finding.rule)),
      element('p', 'message', element('strong', '', `${finding.severity}: `), finding.message));
    if (finding.excerpt.length) {
      const [before, marked, after] = finding.excerpt;
      card.append(element('pre', '', before, element('mark', '', marked), after));
    }

    const details = element('dl', '');
    /** @type {(label: string, content: Node | string) => void} */
    const add = (label, content) => {
      if (content) details.append(element('dt', '', label), element('dd', '', content));
    };
    add('why', finding.why);
    if (finding.chain.length > 1) add(finding.chainLabel, FindingList.route(finding.chain));
    for (const note of finding.notes) add('note', note);
    if (finding.help) add('help', formatBackticks(finding.help));
    if (details.children.length) card.append(details);
    return card;
  }

  /**
   * @param {Include[]} chain
   * @returns {HTMLElement}
   */
  static route(chain) {
    const steps = chain.flatMap((step, index) => {
      // A cycle between folders may enter a folder at one file and leave it from another.
      const continuesAtTarget = index + 1 < chain.length && chain[index + 1].file === step.target;
      const start = index > 0 && chain[index - 1].target === step.file ? 'next' : '';
      const line = element('li', start, locationOf(step));
      return continuesAtTarget ? [line] : [line, element('li', 'next', step.target)];
    });
    return element('ol', 'paths', ...steps);
  }
}
