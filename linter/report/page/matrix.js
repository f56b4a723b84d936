// The matrix that counts #include lines between the config's groups, or between folders.
/* global FolderTree, element, button, select, counted, locationOf */
/* exported DependencyMatrix */
'use strict';

/**
 * @typedef {Pick<Entry, 'name' | 'path' | 'depth' | 'files' | 'children' | 'isOpen'>} Row
 * @typedef {{lines: number, findings: number[], arrows: number[][]}} Cell
 */

/** The rows are limited because the browser's layout time grows with their square. */
const MAX_ROWS = 120;
const MAX_ARROWS_LISTED = 12;

class DependencyMatrix {
  /**
   * @param {Report} report
   * @param {(label: string, findings: number[]) => void} showFindings
   */
  constructor(report, showFindings) {
    this.report = report;
    this.showFindings = showFindings;
    this.tree = new FolderTree(report.files);
    this.showsGroups = report.groups.nodes.length > 1;
    select('#matrix').hidden = !this.showsGroups && !report.files.arrows.length;
    if (this.showsGroups) {
      select('#views').append(this.viewButton('Groups', true), this.viewButton('Folders', false));
    }
    this.draw();
  }

  /**
   * @param {string} label
   * @param {boolean} showsGroups
   * @returns {HTMLElement}
   */
  viewButton(label, showsGroups) {
    const created = button('', label, () => {
      for (const view of select('#views').children) {
        view.setAttribute('aria-pressed', String(view === created));
      }
      this.showsGroups = showsGroups;
      this.draw();
    });
    created.setAttribute('aria-pressed', String(showsGroups === this.showsGroups));
    return created;
  }

  /** @returns {Drawing} */
  get drawing() {
    return this.showsGroups ? this.report.groups : this.report.files;
  }

  /** @returns {Row[]} */
  allRows() {
    if (!this.showsGroups) return this.tree.visible();
    return this.drawing.nodes.map((name, node) => (
      {name, path: name, depth: 0, files: [node], children: [], isOpen: false}));
  }

  /**
   * Returns the rows that also get a column, which are all but the open folders. If there are too
   * many, it keeps those with the most violations and #include lines.
   * @param {Row[]} rows
   * @returns {Row[]}
   */
  columnsFor(rows) {
    const closed = rows.filter(row => !row.isOpen);
    const ranks = closed.map(row => ({row, violations: 0, lines: 0}));
    const rankOf = new Map(ranks.flatMap(rank => rank.row.files.map(file => [file, rank])));
    for (const [from, to, lines, ...findings] of this.drawing.arrows) {
      for (const rank of [rankOf.get(from), rankOf.get(to)]) {
        if (!rank) continue;
        rank.violations += findings.length;
        rank.lines += lines;
      }
    }
    ranks.sort((a, b) => b.violations - a.violations || b.lines - a.lines);
    const kept = new Set(ranks.slice(0, MAX_ROWS).map(rank => rank.row));
    const omitted = closed.length - kept.size;
    select('#omitted').textContent =
      omitted ? `Left out: ${counted(omitted, 'row')} with fewer violations and lines.` : '';
    return closed.filter(row => kept.has(row));
  }

  /**
   * @param {Row[]} columns
   * @returns {Cell[][]}
   */
  cellsFor(columns) {
    const indexOf = new Map(columns.flatMap((row, index) => row.files.map(file => [file, index])));
    /** @type {Cell[][]} */
    const cells = columns.map(() => columns.map(() => ({lines: 0, findings: [], arrows: []})));
    for (const arrow of this.drawing.arrows) {
      const [from, to] = [indexOf.get(arrow[0]), indexOf.get(arrow[1])];
      if (from === undefined || to === undefined) continue;
      const cell = cells[from][to];
      cell.lines += arrow[2];
      cell.arrows.push(arrow);
      for (const finding of arrow.slice(3)) cell.findings.push(finding);
    }
    return cells;
  }

  draw() {
    const rows = this.allRows();
    const columns = this.columnsFor(rows);
    const cells = this.cellsFor(columns);
    const head = element('tr', '', element('td', ''));
    for (const column of columns) {
      const label = element('th', '', element('span', '', column.path));
      label.scope = 'col';
      label.title = column.path;
      head.append(label);
    }

    const body = element('tbody', '');
    for (const row of rows) {
      const index = columns.indexOf(row);
      if (index < 0 && !row.isOpen) continue;
      const line = element('tr', row.isOpen ? 'open' : '', this.rowLabel(row));
      line.append(...(cells[index] || []).map(
        (cell, to) => this.cellElement(cell, row, columns[to])));
      body.append(line);
    }
    select('#matrix table').replaceChildren(element('thead', '', head), body);
    select('#cell').replaceChildren();
  }

  /**
   * @param {Row} row
   * @returns {HTMLElement}
   */
  rowLabel(row) {
    const label = element('th', '');
    label.scope = 'row';
    label.title = row.path;
    label.style.setProperty('--depth', String(row.depth));
    if (!row.children.length) {
      label.append(element('span', '', row.name));
      return label;
    }
    const toggle = button('folder', row.name, () => {
      row.isOpen = !row.isOpen;
      this.draw();
      select(`#matrix tbody th[title="${CSS.escape(row.path)}"] button`).focus();
    });
    toggle.setAttribute('aria-expanded', String(row.isOpen));
    label.append(toggle);
    return label;
  }

  /**
   * @param {Cell} cell
   * @param {Row} from
   * @param {Row} to
   * @returns {HTMLElement}
   */
  cellElement(cell, from, to) {
    const box = element('td', from === to ? 'self' : '');
    if (!cell.lines) return box;
    const ends = `${from.path} → ${to.path}`;
    const findings = cell.findings.map(index => this.report.findings[index]);
    const mark = findings.some(finding => finding.severity === 'error') ? 'error' : 'warning';
    const number = button(findings.length ? mark : '', String(cell.lines), () => {
      this.showCellDetails(cell, ends);
      select('#cell').scrollIntoView({block: 'nearest'});
    });
    number.title = `${ends}: ${counted(cell.lines, 'line')}`;
    if (findings.length) {
      number.title += `, ${counted(findings.length, 'violation')}`;
      const broken = new Set(findings.map(locationOf)).size;
      const rest = broken < cell.lines ? `/${cell.lines}` : '';
      number.replaceChildren(element('strong', '', String(broken)), rest);
    }
    number.setAttribute('aria-label', number.title);
    box.append(number);
    return box;
  }

  /**
   * @param {Cell} cell
   * @param {string} ends
   */
  showCellDetails(cell, ends) {
    const title = element('p', '', element('code', '', ends), ` ${counted(cell.lines, 'line')} `);
    if (cell.findings.length) {
      title.append(button('', `Show ${counted(cell.findings.length, 'finding')}`,
        () => this.showFindings(ends, cell.findings)));
    }
    select('#cell').replaceChildren(title);
    if (this.showsGroups) return;

    const {nodes} = this.drawing;
    const arrows = [...cell.arrows].sort((a, b) => b.length - a.length);
    const items = arrows.slice(0, MAX_ARROWS_LISTED).map(([from, to, , ...findings]) =>
      element('li', findings.length ? 'violated' : '', `${nodes[from]} → ${nodes[to]}`));
    if (items.length < arrows.length) {
      items.push(element('li', 'quiet', `and ${counted(arrows.length - items.length, 'other')}`));
    }
    select('#cell').append(element('ul', 'paths', ...items));
  }
}
