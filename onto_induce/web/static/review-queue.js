// The queue: one statement at a time. A batch is kept here, so that the next one shows as soon as an answer is saved.
"use strict";

const VERBS = {
  broader: "is narrower than",
  related: "is related to",
  label: "is also called",
  definition: "is defined as",
  translation: "translates as",
  match: "matches",
};
const identity = ({ kind, subject, value, lang }) => JSON.stringify([kind, subject, value, lang]);
const answer = (action, { kind, subject, value, lang }) => ({ action, kind, subject, value, lang });
const keyed = (key, label, onclick, attributes) =>
  el(
    "button",
    { type: "button", "aria-keyshortcuts": key, onclick, ...attributes },
    label,
    " ",
    el("kbd", { "aria-hidden": "true" }, key.toUpperCase()),
  );

// A statement or a decision in words. `name` may turn the two ends into links.
function sentence({ action, kind, subject, value, subjectName, valueName }, name = (_, text) => el("bdi", null, text)) {
  const special = {
    merge: "into",
    rename: "to",
    define: "as",
    move: valueName ? "under" : "to the top",
    split: kind === "label" ? "from its label" : "into senses",
    unsplit: "into one sense",
  };
  const verb = special[action] ?? VERBS[kind] ?? "is a concept";
  const other = (kind !== "concept" || action === "merge") && valueName && name(value, valueName, true);
  return [name(subject, subjectName), " ", el("span", { class: "verb" }, verb), " ", other];
}

class Queue {
  constructor(review) {
    Object.assign(this, { review, questions: [], total: 0, skipped: new Set(), under: "", cost: 0, limit: 40 });
    const refilter = () => (clearTimeout(this.typed), (this.typed = setTimeout(() => this.load(), 200)));
    $("filter").addEventListener("input", refilter);
    $("filter").addEventListener("submit", (event) => event.preventDefault());
    $("filter").addEventListener("keydown", ({ key }) => ["Enter", "Escape"].includes(key) && $("question").focus());
    $("filter").addEventListener("pointerdown", () => (this.pointing = true));
    $("filter").addEventListener("keydown", () => (this.pointing = false));
    // After a choice with the mouse, the keys answer questions again; the keyboard still walks through a list.
    $("filter").addEventListener(
      "change",
      ({ target }) => this.pointing && target.matches("select") && $("question").focus(),
    );
    $("more").addEventListener("click", () => {
      this.limit += 200;
      this.load(true);
    });
    $("under").addEventListener("click", () => (this.limitTo(""), this.load()));
    for (const action of ["accept", "reject"])
      $(`${action}-all`).addEventListener("click", () => this.answerAll(action));
  }

  get filter() {
    const { least, most, ...rest } = Object.fromEntries(new FormData($("filter")));
    return { ...rest, under: this.under, least: Number(least || 0), most: Number(most || 1) };
  }

  // An edit elsewhere may have answered any question, so none is shown until the next load.
  expire() {
    this.stale = true;
    show($("question"));
    show($("next"));
  }

  limitTo(iri, name) {
    this.under = iri;
    this.questions = [];
    this.expire();
    show($("under"), `Under ${name} ✕`).hidden = !iri;
  }

  // With `keep`, the statement on show stays there, so that it never changes under the reader's eyes.
  async load(keep = false) {
    const [turn, changes, filter] = [(this.turn = {}), this.review.changes, this.filter];
    const start = performance.now();
    const { total, questions } = await fetched("queue", { filter, limit: this.limit + this.skipped.size });
    this.cost = Math.max(this.cost / 2, performance.now() - start);
    if (turn !== this.turn) return;
    if (changes !== this.review.changes || this.review.busy)
      return keep && !this.stale && this.questions.length ? undefined : this.load(keep);
    const open = questions.filter((question) => !this.skipped.has(identity(question)));
    const old = keep && this.questions[0];
    const same = old && open.find((question) => identity(question) === identity(old));
    const current = same || (!this.stale && total > questions.length && old);
    Object.assign(this, {
      total,
      stale: false,
      questions: current ? [current, ...open.filter((other) => other !== current)] : open,
    });
    this.draw();
  }

  putBack(question) {
    if (!this.skipped.delete(identity(question))) this.total++;
    this.bring(question);
    if ($("queue").hidden) location.hash = "";
  }

  bring(question) {
    this.questions = [question, ...this.questions.filter((other) => identity(other) !== identity(question))];
    this.draw();
    scrollTo(0, 0);
  }

  advance(isSettled) {
    this.questions = this.questions.filter((question) => !isSettled(question));
    this.questions.length ? this.draw() : (show($("question")), this.load());
  }

  skip(question) {
    if (this.review.busy) return;
    this.skipped.add(identity(question));
    this.review.steps.push({ question });
    this.advance((other) => other === question);
  }

  // `answers` are pairs of an action and a statement. The last is the one to report.
  async settle(question, answers) {
    const [action, told] = answers.at(-1);
    const words = el("p", null, sentence(this.spoken(told))).textContent;
    const message = `${action === "accept" ? "Accepted" : "Rejected"}: ${words.slice(0, 140)}`;
    if (
      !(await this.review.decide(
        answers.map((pair) => answer(...pair)),
        message,
        question,
      ))
    )
      return;
    const answered = new Set(answers.map(([, statement]) => identity(statement)));
    const gone =
      action === "reject" && told.kind === "concept"
        ? told.subject
        : action === "accept" && told.kind === "translation"
          ? told.value
          : null;
    this.total--;
    this.advance((other) => answered.has(identity(other)) || [other.subject, other.value].includes(gone));
    this.review.refreshSoon();
  }

  async answerAll(action) {
    await this.load(true);
    const { total, filter, review } = this;
    const verb = action === "accept" ? "Accept" : "Reject";
    const about = "That is every statement that the filter shows, skipped ones too. One Undo takes them all back.";
    ask(`${verb} ${count(total, "statement")}?`, [el("p", null, about)], verb, async () => {
      const receipt = await review.change("bulk", { filter, action, expected: total });
      if (!receipt) return;
      if (receipt.step) review.steps.push({ step: receipt.step });
      const refused = receipt.refused ? ` ${receipt.refused} could not be: ${receipt.reasons.join(" ")}` : "";
      review.say(`${verb}ed ${count(receipt.count, "statement")}.${refused}`, refused && "partly", !!receipt.step);
      this.expire();
      await review.refresh();
    });
  }

  draw() {
    const [question, ...next] = this.questions;
    show($("left"), `${count(this.total, "statement")} to review`);
    for (const id of ["accept-all", "reject-all"]) $(id).disabled = !this.total;
    const hadFocus = $("question").contains(document.activeElement);
    show($("question"), question ? this.card(question) : this.ending());
    if (hadFocus) $("question").focus({ preventScroll: true });
    const rows = next.map((other) =>
      this.row(other, el("span", { class: "kind" }, KINDS[other.kind]), () => this.bring(other)),
    );
    show($("next"), rows);
    $("more").hidden = this.total <= this.questions.length + this.skipped.size;
    if (question && !$("queue").hidden) this.review.browser.reveal(this.review.outline.number(question.subject));
  }

  ending() {
    const again = () => (this.skipped.clear(), this.load());
    const rest =
      this.total > 0
        ? el("button", { onclick: again }, "Go through the skipped ones")
        : "Change the filter to see more, or edit the tree.";
    return [el("h1", null, "Nothing left here"), el("p", null, rest)];
  }

  // A statement with its concepts named in the chosen language.
  spoken(statement) {
    const { outline } = this.review;
    const { kind, subject, value, subjectName, valueName } = statement;
    const name = (iri, given) => (outline.number(iri) === undefined ? given : outline.name(outline.number(iri)));
    const isText = ["label", "definition"].includes(kind);
    const other = isText ? valueName : name(value, valueName);
    return { ...statement, subjectName: name(subject, subjectName), valueName: other };
  }

  row(statement, before, onclick, key) {
    const words = sentence(this.spoken(statement));
    const what = el("button", { class: "what plain", onclick, "aria-keyshortcuts": key }, before, words);
    return el(
      "li",
      { class: "statement" },
      el("div", { class: "claim" }, what, key && statement.exported && tag("exported"), meter(statement.support)),
    );
  }

  card(question) {
    const { view, outline, browser } = this.review;
    const { kind, subject, subjectName, value, support, alternatives } = this.spoken(question);
    const terms = (iri, name) => (outline.number(iri) === undefined ? [name] : view.termsOf(iri));
    const groups = [
      terms(subject, question.subjectName),
      kind === "definition" || kind === "concept" ? [] : terms(value, question.valueName),
    ];
    const name = (iri, text, other) => {
      const n = other && ["label", "definition"].includes(kind) ? undefined : outline.number(iri);
      const content =
        n !== undefined ? browser.link(n) : other && kind === "match" ? view.target(iri) : el("bdi", null, text);
      return el("span", { class: !other ? "one" : kind === "definition" ? "text" : "other" }, content);
    };
    const quotes = view.quotes(support, groups);
    const usage = quotes.length ? [] : view.quotes(question.usage, groups).slice(0, 2);
    const below = outline.children[outline.number(subject)]?.length;
    const facts = present([
      kind !== "definition" && question.definition,
      question.frequency && count(question.frequency, "occurrence"),
      below > 0 && count(below, "narrower concept"),
    ]);
    const choose = (other) => () =>
      this.settle(question, [
        ["reject", question],
        ["accept", other],
      ]);
    return [
      el(
        "p",
        { class: "about" },
        el("span", { class: "kicker" }, KINDS[kind]),
        tag(question.exported ? "exported" : "under the threshold"),
        meter(support),
        el("span", null, view.methods(support).join(", ")),
      ),
      el("h1", null, sentence(question, name)),
      el(
        "div",
        { class: "toolbar" },
        keyed("a", "Accept", () => this.settle(question, [["accept", question]]), { class: "primary" }),
        keyed("r", "Reject", () => this.settle(question, [["reject", question]])),
        keyed("s", "Skip", () => this.skip(question)),
        keyed("u", "Undo", () => this.review.undo()),
        outline.number(subject) !== undefined &&
          keyed("e", "Edit", () => (location.hash = browser.href(outline.number(subject)))),
      ),
      quotes,
      facts.length > 0 && el("p", { class: "note" }, el("b", null, subjectName), ": ", facts.join(" · ")),
      usage.length > 0 && [el("h2", null, "No passage states it. The term in use"), usage],
      alternatives.length > 0 && [
        el("h2", null, "Or reject it and accept"),
        el(
          "ol",
          { class: "statements" },
          alternatives.map((other, i) => this.row(other, el("kbd", null, i + 1), choose(other), i + 1)),
        ),
      ],
    ];
  }
}
