// The tree of collapsible folders in the dependency matrix. Each closed entry is one matrix row.
/* exported FolderTree */
'use strict';

/**
 * A folder (`src/`), the files directly in one (`src/*`), or a file.
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} path
 * @property {number} depth
 * @property {Entry | null} parent
 * @property {Entry[]} children
 * @property {number[]} files The node indices of the files in this entry.
 * @property {number[][]} arrows The arrows that lead from one child of this entry to another.
 * @property {number} violations The number of violations between files in this entry.
 * @property {boolean} isOpen
 */

/** Folders start open until the matrix has this many rows; more if they contain violations. */
const INITIAL_ROWS = 16;
const INITIAL_ROWS_WITH_VIOLATIONS = 36;

class FolderTree {
  /** @param {Drawing} drawing */
  constructor(drawing) {
    /** @type {Map<string, Entry>} */
    this.entries = new Map();
    this.root = this.entryFor(null, '', '');
    const leaves = drawing.nodes.map((name, node) => this.addFile(name, node));
    for (const arrow of drawing.arrows) FolderTree.addArrow(arrow, leaves);
    this.simplify(this.root);
    this.root.isOpen = true;
    this.openInitialFolders();
  }

  /**
   * Returns the visible entries in display order: an open folder, then its children.
   * @param {Entry} [folder]
   * @returns {Entry[]}
   */
  visible(folder = this.root) {
    return folder.children.flatMap(child => [child, ...(child.isOpen ? this.visible(child) : [])]);
  }

  /**
   * @param {Entry | null} parent
   * @param {string} name
   * @param {string} path
   * @returns {Entry}
   */
  entryFor(parent, name, path) {
    let entry = this.entries.get(path);
    if (!entry) {
      const depth = parent ? parent.depth + 1 : -1;
      const contents = {children: [], files: [], arrows: [], violations: 0};
      entry = {name, path, depth, parent, isOpen: false, ...contents};
      this.entries.set(path, entry);
      if (parent) parent.children.push(entry);
    }
    return entry;
  }

  /**
   * @param {string} path
   * @param {number} node
   * @returns {Entry}
   */
  addFile(path, node) {
    const segments = path.startsWith('<') ? ['<outside>', path] : path.split('/');
    const name = segments.pop() || path;
    let folder = this.root;
    for (const segment of segments) {
      folder = this.entryFor(folder, `${segment}/`, `${folder.path}${segment}/`);
    }
    const leaf = this.entryFor(this.entryFor(folder, '*', `${folder.path}*`), name, path);
    for (let entry = leaf; entry.parent; entry = entry.parent) entry.files.push(node);
    return leaf;
  }

  /**
   * @param {number[]} arrow
   * @param {Entry[]} leaves
   */
  static addArrow(arrow, leaves) {
    let from = leaves[arrow[0]];
    let to = leaves[arrow[1]];
    while (from !== to && from.parent && to.parent) {
      if (from.depth >= to.depth) from = from.parent;
      else to = to.parent;
    }
    from.arrows.push(arrow);
    for (let entry = from; entry.parent; entry = entry.parent) entry.violations += arrow.length - 3;
  }

  /**
   * Merges each entry that has one child with that child, and sorts the children.
   * @param {Entry} entry
   */
  simplify(entry) {
    while (entry.children.length === 1 && (entry.parent || entry.children[0].children.length)) {
      const [only] = entry.children;
      if (only.name !== '*') {
        entry.name = (entry.name === '*' ? '' : entry.name) + only.name;
        entry.path = only.path;
      }
      entry.children = only.children;
      entry.arrows = only.arrows;
    }
    entry.children = FolderTree.sortByDependency(entry);
    for (const child of entry.children) {
      child.depth = entry.depth + 1;
      this.simplify(child);
    }
  }

  /**
   * Sorts a folder's children so that each comes before those that it includes. A layered project
   * then fills only the upper right of the matrix. In a cycle, the child with the smallest share of
   * incoming #include lines comes first.
   * @param {Entry} folder
   * @returns {Entry[]}
   */
  static sortByDependency(folder) {
    const nodes = folder.children.map(entry => ({
      entry,
      linesIn: 0,
      linesOut: 0,
      /** @type {number[][]} */
      arrows: [],
    }));
    const nodeOf = new Map(nodes.flatMap(node => node.entry.files.map(file => [file, node])));
    /** @type {(arrow: number[], sign: number) => void} */
    const addWeight = ([from, to, lines], sign) => {
      const [user, used] = [nodeOf.get(from), nodeOf.get(to)];
      if (user) user.linesOut += sign * lines;
      if (used) used.linesIn += sign * lines;
    };
    for (const arrow of folder.arrows) {
      addWeight(arrow, 1);
      for (const node of [nodeOf.get(arrow[0]), nodeOf.get(arrow[1])]) {
        if (node) node.arrows.push(arrow);
      }
    }

    /** @type {(node: {linesIn: number, linesOut: number}) => number} */
    const shareIn = node => node.linesIn / (node.linesIn + node.linesOut || 1);
    const removed = new Set();
    const sorted = [];
    while (nodes.length) {
      const next = nodes.reduce((best, node) => (shareIn(node) < shareIn(best) ? node : best));
      nodes.splice(nodes.indexOf(next), 1);
      sorted.push(next.entry);
      for (const arrow of next.arrows) {
        if (!removed.has(arrow)) addWeight(arrow, -1);
        removed.add(arrow);
      }
    }
    return sorted;
  }

  /** Opens folders up to the row limit: first those with violations, then the largest. */
  openInitialFolders() {
    for (;;) {
      const rows = this.visible().filter(entry => !entry.isOpen);
      /** @type {(entry: Entry) => boolean} */
      const fits = entry =>
        rows.length + entry.children.length - 1 <=
        (entry.violations ? INITIAL_ROWS_WITH_VIOLATIONS : INITIAL_ROWS);
      const [next] = rows
        .filter(entry => entry.children.some(child => child.children.length) && fits(entry))
        .sort((a, b) => b.violations - a.violations || b.files.length - a.files.length);
      if (!next) return;
      next.isOpen = true;
    }
  }
}
