// The outline of a thesaurus (see payload.py): names, hierarchy and search. A concept is its number.
"use strict";

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

class Outline {
  constructor(data) {
    this.load(data);
  }

  load(data) {
    Object.assign(this, data, { retired: new Set(data.retired), numbers: null, index: null });
    this.children = this.ids.map(() => []);
    this.parents.forEach((above, n) => this.retired.has(n) || above.forEach((parent) => this.children[parent].push(n)));
    this.sizes = this.branchSizes();
    this.speak(this.lang);
  }

  // How many concepts lie under each, from the leaves up. One with two parents counts twice, which is near enough to sort by.
  branchSizes() {
    const sizes = this.ids.map(() => 0);
    const waiting = this.children.map((below) => below.length);
    const ready = [...waiting.keys()].filter((n) => !waiting[n] && !this.retired.has(n));
    for (const n of ready) {
      for (const parent of this.parents[n]) {
        sizes[parent] += sizes[n] + 1;
        if (!--waiting[parent]) ready.push(parent);
      }
    }
    return sizes;
  }

  speak(lang) {
    this.lang = this.languages.includes(lang) ? lang : this.languages[0];
    this.column = this.names[this.languages.indexOf(this.lang)];
    try {
      this.compare = new Intl.Collator(this.lang || "en", { numeric: true }).compare;
    } catch {
      this.compare = new Intl.Collator("en", { numeric: true }).compare; // RDF allows tags that Intl does not
    }
  }

  iri(n) {
    return this.base + this.ids[n];
  }

  number(iri) {
    this.numbers ??= new Map(this.ids.map((id, n) => [this.base + id, n]));
    return this.numbers.get(iri);
  }

  // The language that a concept is shown in: the chosen one if it has a name there.
  langOf(n) {
    return this.column[n] ? this.lang : (this.languages[this.names.findIndex((column) => column[n])] ?? "");
  }

  name(n) {
    return this.column[n] || this.names.find((column) => column[n])?.[n] || this.aliases[n][0] || this.ids[n];
  }

  labels(n) {
    return [...this.names.map((column) => column[n]).filter(Boolean), ...this.aliases[n]];
  }

  // Names in the chosen language come first. In a draft the large branches do too, since they say the most.
  sorted(numbers) {
    const size = (n) => (this.largeFirst ? this.sizes[n] : 0);
    return [...numbers].sort(
      (a, b) => !this.column[a] - !this.column[b] || size(b) - size(a) || this.compare(this.name(a), this.name(b)),
    );
  }

  // The top of the tree: the roots that are in no topic, and the topics ({name, members}). The chosen language leads.
  entries() {
    const live = (n) => !this.retired.has(n);
    const topics = this.topics
      .map(({ names, members }) => ({
        name: names[this.lang] ?? Object.values(names)[0],
        foreign: !(this.lang in names),
        members: members.filter(live),
      }))
      .filter((topic) => topic.members.length)
      .sort((a, b) => b.members.length - a.members.length);
    const grouped = new Set(topics.flatMap((topic) => topic.members));
    const roots = [...this.ids.keys()].filter((n) => !this.parents[n].length && live(n) && !grouped.has(n));
    const lone = roots.filter((n) => !this.children[n].length);
    const foldsLone = lone.length >= 30 && (topics.length > 0 || lone.length < roots.length);
    const shown = this.sorted(foldsLone ? roots.filter((n) => this.children[n].length) : roots);
    const isForeign = (entry) => entry.foreign ?? !this.column[entry];
    const entries = [...shown, ...topics].sort((a, b) => isForeign(a) - isForeign(b));
    return foldsLone ? [...entries, { name: "Other concepts", members: lone }] : entries;
  }

  // The shortest way from a root down to a concept.
  path(n) {
    const below = new Map([[n, null]]);
    let top = n;
    for (top of below.keys()) {
      if (!this.parents[top].length) break;
      for (const parent of this.parents[top]) if (!below.has(parent)) below.set(parent, top);
    }
    const path = [];
    for (; top !== null; top = below.get(top)) path.push(top);
    return path;
  }

  prepareSearch() {
    return (this.index ??= this.ids.map((_, n) => `\n${fold(this.labels(n).join("\n"))}\n`));
  }

  // Concepts whose labels hold every word: whole labels first, then beginnings, then beginnings of words.
  search(query) {
    const whole = fold(query).trim().replace(/\s+/g, " ");
    if (!whole) return [];
    const words = whole.split(" ");
    const marks = [`\n${whole}\n`, `\n${whole}`, ` ${whole}`, whole, ""];
    const hits = [];
    this.prepareSearch().forEach((text, n) => {
      if (!words.every((word) => text.includes(word))) return;
      const rank = marks.findIndex((mark) => text.includes(mark)) + (this.retired.has(n) ? marks.length : 0);
      hits.push([rank * 1000 + (this.column[n] ? 0 : 500) + Math.min(499, this.name(n).length), n]);
    });
    return hits.sort((a, b) => a[0] - b[0]).map((hit) => hit[1]);
  }
}
