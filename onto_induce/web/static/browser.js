// The side pane: the tree, with the search and the language switch above it. Also the cards that lead into it.
"use strict";

function languageName(lang) {
  try {
    const name = new Intl.DisplayNames([lang, "en"], { type: "language" }).of(lang);
    return name[0].toUpperCase() + name.slice(1);
  } catch {
    return lang || "No language";
  }
}

class Browser extends Tree {
  // `onLanguage` redraws the page's own content.
  constructor(outline, href, onLanguage) {
    super(outline, href);
    outline.speak(remembered("language"));
    this.offerLanguages();
    $("language").addEventListener("change", ({ target }) => {
      outline.speak(target.value);
      remembered("language", target.value);
      this.redraw();
      onLanguage();
    });
    $("search").addEventListener("focus", () => setTimeout(() => outline.prepareSearch()));
    $("search").addEventListener("input", () => this.find());
    $("search").parentNode.parentNode.addEventListener("keydown", (event) => this.searchKey(event));
    document.querySelector(".skip").addEventListener("click", (event) => {
      event.preventDefault();
      $("main").focus();
    });
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || typing(event)) return;
      event.preventDefault();
      $("search").focus();
      $("search").select();
    });
    this.redraw();
  }

  offerLanguages() {
    const { languages, lang } = this.outline;
    show(
      $("language"),
      languages.map((code) => el("option", { value: code, selected: code === lang }, languageName(code))),
    );
    $("language").hidden = languages.length < 2;
  }

  find() {
    const query = $("search").value.trim();
    const hits = this.outline.search(query);
    $("results").hidden = !query;
    $("tree").hidden = !!query;
    const total = hits.length ? count(hits.length, "concept") : "No concept has such a label.";
    show(
      $("results"),
      el("p", { role: "status" }, total),
      hits.slice(0, 60).map((n) => this.result(n, fold(query))),
    );
  }

  result(n, query) {
    const { outline } = this;
    const alias =
      !fold(outline.name(n)).includes(query) && outline.labels(n).find((text) => fold(text).includes(query));
    const above = outline.parents[n].map((parent) => outline.name(parent)).join(", ");
    const hint = present([outline.retired.has(n) && "deprecated", alias && `“${alias}”`, above && `in ${above}`]).join(
      " · ",
    );
    return fill(this.link(n, { onclick: () => this.endSearch() }), null, [hint && el("small", null, hint)]);
  }

  endSearch() {
    $("search").value = "";
    this.find();
  }

  searchKey(event) {
    if ($("results").hidden || event.target === $("language")) return;
    const stops = [$("search"), ...$("results").querySelectorAll("a")];
    const at = stops.indexOf(event.target);
    const opens = event.key === "Enter" && at === 0 && stops[1];
    const next = opens ? $("main") : { ArrowDown: stops[at + 1], ArrowUp: stops[at - 1], Escape: stops[0] }[event.key];
    if (!next) return;
    event.preventDefault();
    if (opens) opens.click();
    if (event.key === "Escape") this.endSearch();
    next.focus({ preventScroll: !!opens });
  }

  card(entry) {
    const below = this.outline.sorted(this.below(entry));
    const shown = below.slice(0, below.length > 5 ? 4 : 5);
    const left = below.length - shown.length;
    const onclick = () => this.openEntry(entry);
    const more = left > 0 && el("button", { class: "plain rest", onclick }, `and ${thousands(left)} more`);
    const rows = present([shown.map((n) => this.link(n)), more]).map((row) => el("li", null, row));
    return el("li", null, el("h3", null, entry.name ?? this.link(entry)), el("ul", { class: "run" }, rows));
  }

  // The largest branches and the topics as cards and, if the branches are few, the other top concepts as a list.
  cards() {
    const { sizes } = this.outline;
    const topics = this.top.filter((entry) => entry.members);
    const roots = this.top.filter((entry) => !entry.members);
    const limit = topics.length > 1 ? 12 : 30;
    const ranked = roots.filter((n) => sizes[n]).sort((a, b) => sizes[b] - sizes[a]);
    const largest = new Set(ranked.slice(0, limit));
    const lone = largest.size < limit ? roots.filter((n) => !largest.has(n)).slice(0, 60) : [];
    const left = roots.length - largest.size - lone.length;
    const grid = (entries) => el("ul", { class: "cards" }, ...entries.map((entry) => this.card(entry)));
    return [
      roots.length > 0 && el("h2", null, "Top concepts"),
      grid(roots.filter((n) => largest.has(n))),
      el("ul", { class: "values columns" }, ...lone.map((n) => el("li", null, this.link(n)))),
      left > 0 && el("p", { class: "note" }, `The tree has ${thousands(left)} more.`),
      topics.length > 0 && [el("h2", null, "Topics"), grid(topics.slice(0, 60))],
    ];
  }
}
