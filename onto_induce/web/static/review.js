// The review page: talks to the server, and shows the queue, a concept or the decisions. Nothing is shown as done
// before the server has said that it is on disk.
"use strict";

async function call(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, post).catch(() => {
    throw new Error("The review server does not answer. Start `onto-induce review` again, and open its new address.");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

const fetched = async (path, body) => (await call(path, body)).json();

class Review {
  constructor(outlineText) {
    this.outlineText = outlineText;
    this.outline = new Outline({ ...JSON.parse(outlineText), largeFirst: true });
    this.browser = new Browser(
      this.outline,
      (n) => conceptHash(this.outline, n),
      () => this.route(),
    );
    this.edits = new Edits(this);
    this.view = new ConceptView(this.browser, { actions: (statement) => this.edits.verdicts(statement) });
    this.queue = new Queue(this);
    this.steps = []; // those made in this page, the last at the end
    this.changes = 0;
    addEventListener("hashchange", () => this.route().then(() => scrollTo(0, 0)));
    addEventListener("keydown", (event) => this.key(event));
    addEventListener(
      "unhandledrejection",
      (event) => (event.preventDefault(), this.say(event.reason.message, "failed")),
    );
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    this.route();
    this.watchExports();
  }

  key(event) {
    if (typing(event) || event.repeat || $("dialog").open) return;
    const key = event.key.toLowerCase();
    const inView = $("queue").hidden ? ($("concept").hidden ? null : $("concept")) : $("question");
    const button = inView?.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
    if (button) button.click();
    else if (key === "u") this.undo();
    else if (key === "q") location.hash = "";
    else return;
    event.preventDefault();
  }

  say(message, kind = "", undoable = false) {
    const undo = undoable && el("button", { onclick: () => this.undo() }, "Undo");
    show($("toast"), el("p", { class: kind }, el("span", null, message), undo));
    clearTimeout(this.fading);
    this.fading = setTimeout(() => show($("toast")), kind ? 15000 : 6000);
  }

  // One change at a time: a key pressed meanwhile would answer a question that the curator has not seen.
  async change(path, body) {
    if (this.busy) return null;
    this.busy = true;
    clearTimeout(this.refreshing);
    try {
      return await fetched(path, body);
    } finally {
      this.busy = false;
      this.changes++;
      this.watchExports();
    }
  }

  async decide(decisions, message, question) {
    const receipt = await this.change("decide", { decisions });
    if (!receipt) return null;
    this.steps.push({ step: receipt.step, question });
    this.say(message, "", true);
    return receipt;
  }

  // Undo goes back through this page's own steps only, so that it never takes back someone else's.
  async undo(step) {
    const last = step ? { step } : this.steps.at(-1);
    if (!last) return this.say("Nothing to undo here. Earlier steps are under Decisions.");
    if (this.busy) return;
    this.steps = this.steps.filter((made) => made !== last && !(step && made.step === step));
    const receipt = last.step ? await this.change("undo", { step: last.step }) : { count: 0 };
    this.say(receipt.count ? `Undid ${count(receipt.count, "decision")}.` : "Back to the skipped statement.");
    if (last.question) {
      this.queue.putBack(last.question);
      this.refreshSoon();
    } else {
      this.queue.expire();
      await this.refresh();
    }
  }

  refreshSoon() {
    clearTimeout(this.refreshing);
    this.refreshing = setTimeout(() => this.refresh(), 900 + 3 * this.queue.cost); // a long queue is reordered less often
  }

  async refresh(iri) {
    const text = await (await call("outline")).text();
    if (text !== this.outlineText) {
      this.outlineText = text;
      this.outline.load(JSON.parse(text));
      this.browser.current = null;
      this.browser.offerLanguages();
      this.browser.redraw();
    }
    const n = this.outline.number(iri);
    if (n !== undefined && n !== conceptInHash(this.outline)) history.pushState(null, "", conceptHash(this.outline, n));
    await this.route();
  }

  async route() {
    const n = conceptInHash(this.outline);
    const shown = n !== undefined ? "concept" : location.hash === "#decisions" ? "history" : "queue";
    const turn = (this.turn = {});
    if (shown === "queue") this.queue.load(true);
    const data =
      shown === "concept"
        ? await fetched(`concept?iri=${encodeURIComponent(this.outline.iri(n))}`)
        : shown === "history" && (await fetched("history"));
    if (turn !== this.turn) return;
    if (shown === "concept") this.showConcept(n, data);
    if (shown === "history") this.showHistory(data);
    for (const id of ["queue", "concept", "history"]) $(id).hidden = id !== shown;
    for (const id of ["queue", "history"]) $(`to-${id}`).ariaCurrent = id === shown ? "page" : null;
  }

  showConcept(n, detail) {
    const { outline, view } = this;
    view.names = detail.names;
    const toParent = (child) => detail.narrower[outline.iri(child)];
    show($("concept"), view.heading(n, detail), this.edits.toolbar(n, detail), view.sections(n, detail, toParent));
    this.browser.reveal(n);
  }

  showHistory({ total, steps, stale }) {
    const row = (decision) => {
      const { step, count: size } = decision;
      const warning = [hint(`It holds ${count(size, "decision")}, and all of them leave decisions.tsv.`)];
      const onclick = () =>
        size > 1 ? ask(`Undo step ${step}?`, warning, "Undo", () => this.undo(step)) : this.undo(step);
      const reason = decision.reason && el("p", { class: "note" }, decision.reason);
      const undo = el("button", { class: "small", onclick }, "Undo");
      const what = el(
        "span",
        { class: "what" },
        el("span", { class: "kind" }, decision.action),
        sentence(decision),
        reason,
      );
      return el(
        "li",
        { class: "statement" },
        el(
          "div",
          { class: "claim" },
          what,
          el("small", null, `step ${step}`, size > 1 && `, one of ${thousands(size)}`),
          undo,
        ),
      );
    };
    const list = (title, rows) =>
      rows.length > 0 && [el("h2", null, title), el("ol", { class: "statements" }, rows.map(row))];
    const about = el(
      "p",
      { class: "note" },
      `${count(total, "decision")} in decisions.tsv. They outrank every later induction.`,
    );
    show($("history"), el("h1", null, "Decisions"), about, list("Not applied", stale), list("Latest first", steps));
  }

  async watchExports() {
    clearTimeout(this.watching);
    const { behind, error } = await fetched("exports");
    show($("exports"), error ? "Exports are behind" : behind ? "Updating the exports…" : "Exports are up to date");
    show($("behind"), `Your decisions are saved, but the exports are behind. ${error}`).hidden = !error;
    clearTimeout(this.watching);
    if (behind) this.watching = setTimeout(() => this.watchExports(), 1000);
  }
}

call("outline").then(async (response) => new Review(await response.text()));
