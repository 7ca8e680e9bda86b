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

  // The topics and the largest branches as cards and, if those are few, the other top concepts as a list.
  cards(limit = 30) {
    const weight = (entry) => (entry.members ? 1e9 : 0) + this.below(entry).length;
    const ranked = this.top.filter(weight).sort((a, b) => weight(b) - weight(a));
    const largest = new Set(ranked.slice(0, limit));
    const cards = this.top.filter((entry) => largest.has(entry)).map((entry) => this.card(entry));
    const lone = cards.length < limit ? this.top.filter((entry) => !largest.has(entry)).slice(0, 2 * limit) : [];
    const rows = lone.map((n) => el("li", null, this.link(n)));
    const left = this.top.length - cards.length - lone.length;
    return [
      this.top.length > 0 && el("h2", null, this.outline.topics.length ? "Topics" : "Top concepts"),
      el("ul", { class: "cards" }, cards),
      el("ul", { class: "values columns" }, rows),
      left > 0 && el("p", { class: "note" }, `The tree has ${thousands(left)} more.`),
    ];
  }
}
