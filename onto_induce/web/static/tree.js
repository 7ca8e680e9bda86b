// The tree. An entry is a concept's number, or a topic with its members.
"use strict";

class Tree {
  static PAGE = 400;
  static DEPTH = 40; // a deeper concept is shown under its nearest ancestors, as a branch of its own

  // `href` gives a concept's address.
  constructor(outline, href) {
    Object.assign(this, { outline, href, current: null });
    $("tree").addEventListener("keydown", (event) => this.treeKey(event));
    $("browse").addEventListener("click", () => this.unfold($("browse").ariaExpanded !== "true"));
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
    for (const item of todo)
      if (open.delete(item.key) && item.ariaExpanded) todo.push(...this.toggle(item, true).children);
    $("tree").firstChild?.setAttribute("tabindex", 0);
    $("tree").scrollTop = state.scroll;
    this.reveal(this.current);
    if (state.focused) $("tree").querySelector("[tabindex='0']")?.focus({ preventScroll: true });
  }

  // Rows are made only when their branch opens, and a long branch comes a page at a time.
  branch(list, entries, from = 0) {
    list.entries = entries;
    list.more = null;
    const to = from + Tree.PAGE;
    list.append(...entries.slice(from, to).map((entry) => this.item(entry)));
    if (to >= entries.length) return;
    const more = () => {
      const last = list.more.previousSibling;
      list.more.remove();
      this.branch(list, entries, to);
      this.focus(last.nextSibling);
    };
    const row = el("div", { class: "row more", onclick: more }, `Show more (${thousands(entries.length - to)} left)`);
    list.append((list.more = el("li", { role: "treeitem", tabindex: -1 }, row)));
  }

  below(entry) {
    return entry.members ?? this.outline.children[entry];
  }

  item(entry) {
    const below = this.below(entry);
    const name = entry.members ? entry.name : this.outline.name(entry);
    const item = el("li", {
      role: "treeitem",
      tabindex: -1,
      "aria-label": name,
      "aria-expanded": below.length > 0 && "false",
    });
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
    if (row.left < pane.left || row.right > pane.right) $("tree").scrollLeft += row.right - pane.right;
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
      if (path.length > Tree.DEPTH) {
        path.splice(0, path.length - 8);
        if (![...$("tree").children].some((row) => row.entry === path[0])) $("tree").entries.push(path[0]);
      }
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
      ArrowRight: () =>
        item.ariaExpanded === "false" ? this.toggle(item, true) : item.ariaExpanded && this.focus(rows[at + 1]),
      ArrowLeft: () =>
        item.ariaExpanded === "true" ? this.toggle(item, false) : this.focus(item.parentNode.closest("li")),
      Enter: () => (item.firstChild.querySelector("a") ?? item.firstChild).click(),
    };
    if (!Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key]();
  }

  openEntry(entry) {
    const item = this.rowOf($("tree"), entry);
    this.unfold(true);
    this.toggle(item, true);
    this.focus(item);
  }
}
