// The list of findings and its filters.
/* global element, part, counted, placeOf, withCode */
/* exported FindingList */
'use strict';

const FINDINGS_AT_A_TIME = 50;

class FindingList {
  /** @param {Report} report */
  constructor(report) {
    this.findings = report.findings;
    this.rule = /** @type {HTMLSelectElement} */ (part('#rule'));
    this.path = /** @type {HTMLInputElement} */ (part('#path'));
    /** @type {Set<number> | null} The findings of a cell or a line, if one is chosen. */
    this.selection = null;
    /** @type {Finding[]} */
    this.matches = [];

    this.rule.append(new Option('All rules', ''));
    for (const {id, severity} of report.rules) {
      if (severity) this.rule.append(new Option(id, id));
    }
    this.rule.addEventListener('change', () => this.filter());
    this.path.addEventListener('input', () => this.filter());
    part('#selection').addEventListener('click', () => {
      this.selection = null;
      this.filter();
    });
    part('#more').addEventListener('click', () => this.showMore());
    part('#findings').hidden = !report.findings.length;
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
    part('#selection').textContent = label;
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
    part('#findings').scrollIntoView();
  }

  filter() {
    const rule = this.rule.value;
    const wanted = this.path.value.trim().toLowerCase();
    /** @type {(path: string) => boolean} */
    const isWanted = path => path.toLowerCase().includes(wanted);
    this.matches = this.findings.filter((finding, index) =>
      (!rule || finding.rule === rule) &&
      (!this.selection || this.selection.has(index)) &&
      (isWanted(placeOf(finding)) || finding.paths.some(isWanted)));

    const all = counted(this.findings.length, 'finding');
    const some = `${this.matches.length.toLocaleString('en')} of ${all}`;
    part('#count').textContent = this.matches.length === this.findings.length ? all : some;
    part('#selection').hidden = !this.selection;
    part('#findings .cards').replaceChildren();
    this.showMore();
  }

  showMore() {
    const list = part('#findings .cards');
    const shown = list.children.length;
    list.append(...this.matches.slice(shown, shown + FINDINGS_AT_A_TIME).map(FindingList.card));
    part('#more').hidden = list.children.length === this.matches.length;
  }

  /**
   * @param {Finding} finding
   * @returns {HTMLElement}
   */
  static card(finding) {
    const card = element('li', finding.severity,
      element('p', 'top', element('code', 'place', placeOf(finding)),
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
    if (finding.help) add('help', withCode(finding.help));
    if (details.children.length) card.append(details);
    return card;
  }

  /**
   * @param {Include[]} chain
   * @returns {HTMLElement}
   */
  static route(chain) {
    const steps = chain.flatMap((step, index) => {
      // A cycle between folders may leave a folder by another file than the one that it entered.
      const leadsOn = index + 1 < chain.length && chain[index + 1].file === step.target;
      const start = index > 0 && chain[index - 1].target === step.file ? 'next' : '';
      const line = element('li', start, placeOf(step));
      return leadsOn ? [line] : [line, element('li', 'next', step.target)];
    });
    return element('ol', 'paths', ...steps);
  }
}
