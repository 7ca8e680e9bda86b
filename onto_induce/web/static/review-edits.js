// Editing the tree: each button opens a small form, whose answer becomes decisions.
"use strict";

// A modal form. If `submit` fails, the form stays open and shows why.
function ask(title, fields, verb, submit) {
  const problem = el("p", { class: "problem", role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      await submit(Object.fromEntries(new FormData(event.target)));
      if (form.isConnected) $("dialog").close();
    } catch (error) {
      show(problem, error.message);
    }
  };
  const buttons = [
    el("button", { type: "button", onclick: () => $("dialog").close() }, "Cancel"),
    el("button", { class: "primary" }, verb),
  ];
  const form = el(
    "form",
    { onsubmit },
    el("h3", { id: "dialog-title" }, title),
    fields,
    problem,
    el("div", { class: "toolbar" }, buttons),
  );
  show($("dialog"), form).showModal();
  $("dialog").querySelector("input[type=text]")?.select();
}

const field = (label, control) => el("label", null, label, control);
const textField = (label, value) =>
  field(label, el("input", { type: "text", name: "text", value, required: true, autocomplete: "off" }));
const choice = (name, value, checked, ...label) =>
  el(
    "label",
    { class: "choice" },
    el("input", { type: "radio", name, value, checked, required: true }),
    el("span", null, label),
  );
const hint = (text) => el("p", { class: "note" }, text);

class Edits {
  constructor(review) {
    Object.assign(this, { review, outline: review.outline });
    $("add").addEventListener("click", () => this.add());
    const under = ({ target }) => target.closest?.("li")?.entry;
    $("tree").addEventListener("dragstart", (event) => (this.dragged = under(event)));
    $("tree").addEventListener("dragend", () => (this.dragged = undefined));
    $("tree").addEventListener(
      "dragover",
      (event) => [this.dragged, under(event)].every(Number.isInteger) && event.preventDefault(),
    );
    $("tree").addEventListener("drop", (event) => {
      event.preventDefault();
      if (this.dragged !== under(event)) this.moveUnder(this.outline.iri(this.dragged), this.outline.iri(under(event)));
    });
  }

  // Save, then show the concept `next`, or else the one that the last decision is about.
  async apply(decisions, message, next) {
    const receipt = await this.review.decide(decisions, message);
    if (!receipt) return;
    $("dialog").close();
    this.review.queue.expire();
    await this.review.refresh(next ?? receipt.subject);
  }

  called(iri) {
    return `“${this.outline.name(this.outline.number(iri))}”`;
  }

  verdicts(statement) {
    const button = (action, sign, done) => {
      const onclick = () => this.apply([answer(action, statement)], `${done}.`, "");
      return el("button", { class: `small ${action}`, title: action, "aria-label": action, onclick }, sign);
    };
    const isOpen = statement.support && !statement.support[1];
    return el(
      "span",
      { class: "verdicts" },
      isOpen && button("accept", "✓", "Accepted"),
      button("reject", "✕", "Rejected"),
    );
  }

  toolbar(n, detail) {
    if (this.outline.retired.has(n)) return null;
    const [iri, name, lang] = [this.outline.iri(n), this.outline.name(n), this.outline.langOf(n)];
    const concept = { n, iri, name, lang, detail };
    const keep = () => this.apply([{ action: "accept", kind: "concept", subject: iri, lang }], `Accepted “${name}”.`);
    const branch = () => (this.review.queue.limitTo(iri, name), (location.hash = ""));
    return el(
      "div",
      { class: "toolbar edits" },
      !detail.support?.[1] && keyed("a", "Accept", keep),
      keyed("n", "Rename", () => this.rename(concept)),
      keyed("m", "Move", () => this.move(concept)),
      keyed("g", "Merge", () => this.merge(concept)),
      keyed("p", "Split", () => this.split(concept)),
      keyed("d", "Define", () => this.define(concept)),
      keyed("l", "Label", () => this.label(concept)),
      keyed("k", "Link", () => this.link(concept)),
      keyed("c", "Add narrower", () => this.add(concept)),
      keyed("x", "Remove", () => this.remove(concept)),
      keyed("b", "Review branch", branch),
    );
  }

  languageField(lang) {
    const known = el(
      "datalist",
      { id: "tags" },
      this.outline.languages.map((value) => el("option", { value })),
    );
    return field("Language", [
      el("input", { name: "lang", value: lang, list: "tags", size: 6, autocomplete: "off" }),
      known,
    ]);
  }

  // A search box whose hits are radio buttons named `target`. Arrow keys choose among them.
  picker(label, self, emptyChoice) {
    const { outline } = this;
    const list = el("div", { class: "choices", role: "radiogroup", "aria-label": label });
    const oninput = () => {
      const hits = outline
        .search(input.value)
        .filter((n) => n !== self && !outline.retired.has(n))
        .slice(0, 7);
      const above = (n) =>
        outline.parents[n].length > 0 && el("small", null, ` in ${outline.name(outline.parents[n][0])}`);
      const options = hits.map((n, i) =>
        choice(
          "target",
          outline.iri(n),
          i === 0,
          outline.name(n),
          outline.langOf(n) !== outline.lang && tag(outline.langOf(n)),
          above(n),
        ),
      );
      show(list, options, emptyChoice && choice("target", "", false, el("i", null, emptyChoice)));
      input.setCustomValidity(hits.length || emptyChoice ? "" : "Type part of another concept's label.");
    };
    const onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      const radios = [...list.querySelectorAll("input")];
      if (!step) return;
      event.preventDefault();
      radios[radios.findIndex((radio) => radio.checked) + step]?.click();
    };
    const input = el("input", {
      type: "text",
      placeholder: "Search",
      autocomplete: "off",
      autofocus: true,
      oninput,
      onkeydown,
    });
    oninput();
    return [field(label, input), list];
  }

  rename({ iri, name, lang }) {
    const fields = [
      textField("Preferred label", name),
      this.languageField(lang),
      hint("The IRI stays, and the old label becomes a synonym."),
    ];
    ask(`Rename “${name}”`, fields, "Rename", ({ text, lang }) =>
      this.apply([{ action: "rename", kind: "label", subject: iri, value: text, lang }], `Renamed to “${text}”.`),
    );
  }

  moveUnder(subject, value) {
    const message = `Moved ${this.called(subject)} ${value ? `under ${this.called(value)}` : "to the top"}.`;
    return this.apply([{ action: "move", kind: "broader", subject, value }], message);
  }

  move({ n, iri, name }) {
    ask(`Move “${name}”`, this.picker("New broader concept", n, "None: make it a top concept"), "Move", ({ target }) =>
      this.moveUnder(iri, target),
    );
  }

  merge({ n, iri, name }) {
    const fields = [this.picker("Into", n), hint("That concept takes this one's labels, definitions and links.")];
    ask(`Merge “${name}”`, fields, "Merge", ({ target }) =>
      this.apply(
        [{ action: "merge", kind: "concept", subject: iri, value: target }],
        `Merged “${name}” into ${this.called(target)}.`,
        target,
      ),
    );
  }

  split({ iri, name, detail }) {
    const labels = detail.labels.length > 1 ? detail.labels : [];
    const fields = [
      labels.map(([text, lang], i) => choice("how", i, false, `Make “${text}” a concept of its own`, tag(lang))),
      choice("how", "split", false, "Split the term into its senses, at the next induction"),
      choice("how", "unsplit", false, "Join the term's senses, and keep it whole"),
    ];
    const told = {
      split: "Saved. Run `onto-induce induce` on this folder to get the senses.",
      unsplit: "The term stays whole.",
    };
    ask(`Split “${name}”`, fields, "Save", ({ how }) => {
      if (how in told) return this.apply([{ action: how, kind: "concept", subject: iri }], told[how]);
      const [value, lang] = labels[how];
      return this.apply(
        [{ action: "split", kind: "label", subject: iri, value, lang }],
        `“${value}” is now a concept.`,
      );
    });
  }

  define({ iri, name, lang, detail }) {
    const textIn = (wanted) => detail.definitions?.find((definition) => definition[1] === wanted)?.[0] ?? "";
    const onkeydown = (event) =>
      event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.form.requestSubmit();
    const area = el("textarea", { name: "text", rows: 5, onkeydown }, textIn(lang));
    const language = fill(this.languageField(lang), { oninput: ({ target }) => show(area, textIn(target.value)) }, []); // until it is edited
    const fields = [
      field("Definition", area),
      language,
      hint("It replaces the definitions in that language. Ctrl+Enter saves."),
    ];
    ask(`Define “${name}”`, fields, "Save", ({ text, lang }) =>
      this.apply([{ action: "define", kind: "definition", subject: iri, value: text, lang }], "Saved the definition."),
    );
  }

  label({ iri, name, lang }) {
    ask(
      `Another label for “${name}”`,
      [textField("Synonym or translation"), this.languageField(lang)],
      "Add",
      ({ text, lang }) =>
        this.apply([{ action: "add", kind: "label", subject: iri, value: text, lang }], `Added “${text}”.`),
    );
  }

  link({ n, iri, name }) {
    const fields = [
      this.picker("To", n),
      el("hr"),
      choice("kind", "related", true, "As a related concept"),
      choice("kind", "broader", false, "As one more broader concept"),
    ];
    ask(`Link “${name}”`, fields, "Link", ({ kind, target }) =>
      this.apply([{ action: "add", kind, subject: iri, value: target }], `Linked “${name}” to ${this.called(target)}.`),
    );
  }

  add(parent) {
    const fields = [textField("Preferred label"), this.languageField(parent?.lang ?? this.outline.lang)];
    ask(parent ? `Add a concept under “${parent.name}”` : "Add a top concept", fields, "Add", ({ text, lang }) =>
      this.apply([{ action: "add", kind: "concept", value: text, lang, detail: parent?.iri }], `Added “${text}”.`),
    );
  }

  // A concept and those that hang from it alone, the lowest first.
  branchOf(n) {
    const { children, parents } = this.outline;
    const branch = new Set([n]);
    for (const above of branch) {
      for (const child of children[above]) if (parents[child].every((parent) => branch.has(parent))) branch.add(child);
    }
    return [...branch].reverse();
  }

  remove({ n, iri, name }) {
    const branch = this.branchOf(n).map((member) => this.outline.iri(member));
    const parent = this.outline.parents[n].map((above) => this.outline.iri(above))[0];
    const fields =
      branch.length === 1
        ? [hint("No later induction brings it back.")]
        : [
            choice("what", "one", true, "Only this concept. Its narrower ones move up."),
            choice("what", "all", false, `Also the ${count(branch.length - 1, "concept")} under it`),
          ];
    ask(`Remove “${name}”?`, fields, "Remove", ({ what }) => {
      const decisions = (what === "all" ? branch : [iri]).map((subject) => ({
        action: "reject",
        kind: "concept",
        subject,
      }));
      return this.apply(
        decisions,
        `Removed ${what === "all" ? count(branch.length, "concept") : `“${name}”`}.`,
        parent,
      );
    });
  }
}
