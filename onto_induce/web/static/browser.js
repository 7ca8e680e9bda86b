// The side pane: search, language switch and tree. Text enters a page only as text nodes, through `el`.
"use strict";

const $ = (id) => document.getElementById(id);
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const present = (children) => children.flat(3).filter((child) => child || child === 0);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  for (const child of present(children)) node.append(child);
  return node;
}

const el = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const show = (node, ...children) => (node.replaceChildren(), fill(node, null, children));
const tag = (text) => text && el("span", { class: "tag" }, text);
const typing = (event) => event.target.matches?.("input, textarea, select") || event.ctrlKey || event.metaKey || event.altKey;

function languageName(lang) {
  try {
    const name = new Intl.DisplayNames([lang, "en"], { type: "language" }).of(lang);
    return name[0].toUpperCase() + name.slice(1);
  } catch {
    return lang || "No language";
  }
}

// Browsers may refuse storage, as they do for some local files. The choice then lasts for one page.
function remembered(key, value, storage = "localStorage") {
  try {
    return value === undefined ? window[storage].getItem(key) : window[storage].setItem(key, value);
  } catch {
    return null;
  }
}

class Browser {
  static PAGE = 400;

  // `href` gives a concept's address; `onLanguage` redraws the page's own content.
  constructor(outline, href, onLanguage) {
    Object.assign(this, { outline, href, current: null });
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
    $("tree").addEventListener("keydown", (event) => this.treeKey(event));
    $("browse").addEventListener("click", () => this.unfold($("browse").ariaExpanded !== "true"));
    document.querySelector(".skip").addEventListener("click", (event) => (event.preventDefault(), $("main").focus()));
    addEventListener("keydown", (event) => {
      if (event.key === "/" && !typing(event)) event.preventDefault(), $("search").focus(), $("search").select();
    });
    this.redraw();
  }

  offerLanguages() {
    const { languages, lang } = this.outline;
    show($("language"), languages.map((code) => el("option", { value: code, selected: code === lang }, languageName(code))));
    $("language").hidden = languages.length < 2;
  }

  link(n, attributes) {
    const lang = this.outline.langOf(n);
    const name = el("bdi", { lang }, this.outline.name(n));
    return el("a", { href: this.href(n), ...attributes }, name, lang !== this.outline.lang && tag(lang));
  }

  // On a phone the tree is folded away until it is asked for.
  unfold(open) {
    $("browse").ariaExpanded = open;
    $("tree").classList.toggle("unfolded", open);
  }

  find() {
    const query = $("search").value.trim();
    const hits = this.outline.search(query);
    $("results").hidden = !query;
    $("tree").hidden = !!query;
    const total = hits.length ? count(hits.length, "concept") : "No concept has such a label.";
    show($("results"), el("p", { role: "status" }, total), hits.slice(0, 60).map((n) => this.result(n, fold(query))));
  }

  result(n, query) {
    const { outline } = this;
    const alias = !fold(outline.name(n)).includes(query) && outline.labels(n).find((text) => fold(text).includes(query));
    const above = outline.parents[n].map((parent) => outline.name(parent)).join(", ");
    const hint = present([outline.retired.has(n) && "deprecated", alias && `“${alias}”`, above && `in ${above}`]).join(" · ");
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
    if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else if (event.key === "Escape") this.endSearch(), $("search").focus();
    else if (event.key === "Enter" && at === 0) stops[1]?.click(), $("main").focus();
    else return;
    event.preventDefault();
  }

  // The open branches, the scroll position and the row that has the keyboard.
  state() {
    const open = [...$("tree").querySelectorAll("[aria-expanded=true]")].map((item) => item.key);
    return { open, scroll: $("tree").scrollTop, focused: $("tree").contains(document.activeElement) };
  }

  redraw(state = this.state()) {
    const open = new Set(state.open);
    this.top = this.outline.entries();
    this.branch(show($("tree")), [...this.top]);
    const todo = [...$("tree").children];
    for (const item of todo) if (open.delete(item.key) && item.ariaExpanded) todo.push(...this.toggle(item, true).children);
    $("tree").firstChild?.setAttribute("tabindex", 0);
    $("tree").scrollTop = state.scroll;
    this.reveal(this.current);
    if (state.focused) $("tree").querySelector("[tabindex='0']")?.focus({ preventScroll: true });
  }

  // Rows are made only when their branch opens, and a long branch comes a page at a time.
  branch(list, entries, from = 0) {
    list.entries = entries;
    list.more = null;
    const to = from + Browser.PAGE;
    fill(list, null, entries.slice(from, to).map((entry) => this.item(entry)));
    if (to >= entries.length) return;
    const more = () => {
      const last = list.more.previousSibling;
      list.more.remove();
      this.branch(list, entries, to);
      this.focus(last.nextSibling);
    };
    const row = el("div", { class: "row more", onclick: more }, `Show more (${(entries.length - to).toLocaleString("en")} left)`);
    list.append((list.more = el("li", { role: "treeitem", tabindex: -1 }, row)));
  }

  item(entry) {
    const below = entry.members ?? this.outline.children[entry];
    const name = entry.members ? entry.name : this.outline.name(entry);
    const item = el("li", { role: "treeitem", tabindex: -1, "aria-label": name, "aria-expanded": below.length > 0 && "false" });
    const onclick = ({ target }) => {
      this.focus(item);
      if (below.length) this.toggle(item, !!target.closest("a") || item.ariaExpanded === "false");
    };
    const label = entry.members ? el("span", { class: "topic" }, name) : this.link(entry, { tabindex: -1 });
    item.append(el("div", { class: "row", onclick }, label, below.length > 0 && el("small", null, below.length)));
    return Object.assign(item, { entry, below, key: entry.members ? name : this.outline.iri(entry) });
  }

  toggle(item, open) {
    item.ariaExpanded = open;
    if (!item.children[1]) this.branch(item.appendChild(el("ul", { role: "group" })), this.outline.sorted(item.below));
    item.children[1].hidden = !open;
    return item.children[1];
  }

  focus(item, take = true) {
    if (!item) return;
    $("tree").querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
    item.tabIndex = 0;
    if (take) item.focus({ preventScroll: true });
    const [row, pane] = [item.firstChild.getBoundingClientRect(), $("tree").getBoundingClientRect()];
    if (row.top < pane.top || row.bottom > pane.bottom) $("tree").scrollTop += row.top - pane.top - pane.height / 3;
  }

  // The row of an entry. One that is beyond the pages shown joins them, so that its many siblings need not.
  rowOf(list, entry) {
    const shown = [...list.children].find((item) => item.entry === entry);
    if (shown || !list.entries.includes(entry)) return shown;
    list.entries.splice(list.entries.indexOf(entry), 1);
    return list.insertBefore(this.item(entry), list.more);
  }

  // Open the tree at a concept, unless the reader has just chosen it there.
  reveal(n) {
    this.current = n;
    this.unfold(false);
    $("tree").querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    if (n == null) return;
    let item = $("tree").querySelector("[tabindex='0']");
    if (item?.entry !== n) {
      const path = this.outline.path(n);
      const topic = this.top.find((entry) => entry.members?.includes(path[0]));
      item = null;
      for (const entry of topic ? [topic, ...path] : path) {
        item = this.rowOf(item ? this.toggle(item, true) : $("tree"), entry);
        if (!item) return;
      }
    }
    item.ariaSelected = true;
    this.focus(item, false);
  }

  treeKey(event) {
    const item = event.target.closest("li");
    if (!item || typing(event)) return;
    const rows = [...$("tree").querySelectorAll("li")].filter((row) => row.offsetParent);
    const at = rows.indexOf(item);
    const keys = {
      ArrowDown: () => this.focus(rows[at + 1]),
      ArrowUp: () => this.focus(rows[at - 1]),
      Home: () => this.focus(rows[0]),
      End: () => this.focus(rows.at(-1)),
      ArrowRight: () => (item.ariaExpanded === "false" ? this.toggle(item, true) : item.ariaExpanded && this.focus(rows[at + 1])),
      ArrowLeft: () => (item.ariaExpanded === "true" ? this.toggle(item, false) : this.focus(item.parentNode.closest("li"))),
      Enter: () => (item.firstChild.querySelector("a") ?? item.firstChild).click(),
    };
    if (Object.hasOwn(keys, event.key)) event.preventDefault(), event.stopPropagation(), keys[event.key]();
  }

  // Cards for the largest entries at the top of the tree, as a way in.
  cards(limit = 30) {
    const { outline } = this;
    const entries = this.top;
    const below = (entry) => entry.members ?? outline.children[entry];
    const weight = (entry) => (entry.members ? 1e9 : 0) + below(entry).length;
    const largest = new Set(entries.filter((entry) => below(entry).length).sort((a, b) => weight(b) - weight(a)).slice(0, limit));
    const cards = entries.filter((entry) => largest.has(entry)).map((entry) => {
      const all = outline.sorted(below(entry));
      const shown = all.length > 5 ? 4 : 5;
      const open = () => (this.unfold(true), this.openEntry(entry));
      const rest = all.length > shown && el("button", { class: "plain rest", onclick: open }, `and ${(all.length - shown).toLocaleString("en")} more`);
      const links = [...all.slice(0, shown).map((n) => this.link(n)), rest].map((link) => link && el("li", null, link));
      return el("li", null, el("h3", null, entry.members ? entry.name : this.link(entry)), el("ul", { class: "run" }, links));
    });
    const heading = el("h2", null, outline.topics.length ? "Topics" : "Top concepts");
    const lone = cards.length < limit ? entries.filter((entry) => !largest.has(entry)).slice(0, 2 * limit) : [];
    const left = entries.length - cards.length - lone.length;
    return entries.length > 0 && [
      heading,
      el("ul", { class: "cards" }, cards),
      el("ul", { class: "values columns" }, lone.map((n) => el("li", null, this.link(n)))),
      left > 0 && el("p", { class: "note" }, `The tree has ${left.toLocaleString("en")} more.`),
    ];
  }

  openEntry(entry) {
    const item = this.rowOf($("tree"), entry);
    this.toggle(item, true);
    this.focus(item);
  }
}
