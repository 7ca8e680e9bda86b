// One concept with the evidence for each statement, as the report and the review page show it.
"use strict";

const KINDS = {
  concept: "Concept",
  label: "Label",
  definition: "Definition",
  broader: "Broader",
  related: "Related",
  match: "Mapping",
  translation: "Translation",
};

// A quote with the terms marked. Words may end differently, so that inflections are found too.
function highlighted(quote, groups) {
  const stem = (word) =>
    (word.length > 4 ? word.replace(/[aeiouy]$/i, "") : word).replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const pattern = (term) =>
    term
      .replace(/(?<=.) \(.*\)$/, "")
      .split(/[\s-]+/)
      .filter(Boolean)
      .map((word) => stem(word) + (word.length > 2 ? "\\p{L}{0,3}" : "s?"))
      .join("[\\s-]*");
  const terms = groups
    .flatMap((group, side) => group.map((term) => [pattern(term), side]))
    .filter(([source]) => source);
  if (!terms.length) return [quote];
  terms.sort((a, b) => b[0].length - a[0].length);
  const any = new RegExp(
    `(?<![\\p{L}\\p{N}])(?:${terms.map(([source]) => `(${source})`).join("|")})(?![\\p{L}\\p{N}])`,
    "giu",
  );
  const parts = [];
  let end = 0;
  for (const found of quote.matchAll(any)) {
    const side = terms[found.slice(1).findIndex((group) => group !== undefined)][1];
    parts.push(quote.slice(end, found.index), el("mark", { class: side ? "other" : null }, found[0]));
    end = found.index + found[0].length;
  }
  return [...parts, quote.slice(end)];
}

function meter(support) {
  if (!support) return null;
  const [confidence, curated] = support;
  if (curated) return el("span", { class: "curated" }, "curated");
  const bar = el("meter", {
    min: 0,
    max: 1,
    low: 0.4,
    high: 0.7,
    optimum: 1,
    value: confidence,
    "aria-label": "Confidence",
  });
  return el("span", { class: "confidence", title: "Confidence" }, bar, confidence.toFixed(2));
}

class ConceptView {
  // `cited` turns a reference into [method, quote, document, lang]; `actions` gives a statement's buttons.
  constructor(browser, { cited = (evidence) => evidence, actions = () => null } = {}) {
    Object.assign(this, { browser, outline: browser.outline, cited, actions, names: {} }); // `names` are of suggested concepts
  }

  target(iri) {
    const n = this.outline.number(iri);
    if (n !== undefined) return this.browser.link(n);
    if (Object.hasOwn(this.names, iri)) return el("span", null, this.names[iri], tag("suggested"));
    return /^https?:/i.test(iri) ? el("a", { href: iri, rel: "noreferrer" }, iri) : el("span", null, iri);
  }

  termsOf(value) {
    const n = this.outline.number(value);
    return n === undefined ? [Object.hasOwn(this.names, value) ? this.names[value] : value] : this.outline.labels(n);
  }

  methods(support) {
    const named = ([method, quote, source]) => (source && !quote ? `${method} (${source})` : method);
    return [...new Set((support?.[2] ?? []).map(this.cited).map(named))];
  }

  quotes(support, groups) {
    return (support?.[2] ?? [])
      .map(this.cited)
      .filter(([, quote]) => quote)
      .map(([method, quote, source, lang]) =>
        el(
          "figure",
          { class: "quote" },
          el("blockquote", { lang: lang || null, dir: "auto" }, highlighted(quote, groups)),
          el("figcaption", null, present([method, source]).join(" · ")),
        ),
      );
  }

  // A row that opens on its quotes.
  statement(n, { kind, value, lang = "", support, content, open = false, suggested = false }) {
    const quotes = this.quotes(support, [this.outline.labels(n), kind === "definition" ? [] : this.termsOf(value)]);
    const buttons = this.actions({ kind, subject: this.outline.iri(n), value, lang, support, suggested });
    const evidence = el("div", { class: "evidence", hidden: !open }, quotes);
    const onclick = ({ currentTarget }) => (currentTarget.ariaExpanded = !(evidence.hidden = !evidence.hidden));
    const why =
      quotes.length > 0 &&
      el("button", { class: "why", "aria-expanded": String(open), onclick }, count(quotes.length, "quote"));
    const methods = this.methods(support).join(", ");
    return el(
      "li",
      { class: `statement ${kind}` },
      el(
        "div",
        { class: "claim" },
        el("span", { class: "what" }, content),
        methods && el("small", { class: "methods", title: methods }, methods),
        why,
        meter(support),
        buttons,
      ),
      quotes.length > 0 && evidence,
    );
  }

  value(kind, value, lang) {
    if (["broader", "related", "match", "translation"].includes(kind)) return this.target(value);
    return [el("bdi", { lang: lang || null }, value), lang !== this.outline.lang && tag(lang)];
  }

  heading(n, detail) {
    const { outline, browser } = this;
    const trail = outline
      .path(n)
      .slice(0, -1)
      .slice(-8)
      .map((above) => el("li", null, browser.link(above)));
    const uses = detail.frequency != null && el("span", null, count(detail.frequency, "occurrence"));
    return [
      trail.length
        ? el("ol", { class: "trail", "aria-label": "Path" }, trail)
        : el("p", { class: "kicker" }, "Top concept"),
      el("h1", { lang: outline.langOf(n), dir: "auto" }, outline.name(n)),
      el(
        "p",
        { class: "about" },
        meter(detail.support),
        uses,
        (detail.notations ?? []).map(tag),
        el("code", null, outline.iri(n)),
      ),
      outline.retired.has(n) &&
        el(
          "p",
          { class: "notice" },
          "Deprecated. ",
          (detail.replacedBy ?? []).map((iri) => ["Use ", this.target(iri), ". "]),
        ),
    ];
  }

  // `toParent` gives the support of a narrower concept's link to this one.
  sections(n, detail, toParent) {
    const { outline, browser } = this;
    const { labels = [], definitions = [], broader = [], related = [], matches = [], suggestions = [] } = detail;
    const section = (title, rows) =>
      rows.length > 0 && el("section", null, el("h2", null, title), el("ul", { class: "statements" }, rows));
    const row = (kind, value, lang, support, { before, after, ...rest } = {}) =>
      this.statement(n, {
        kind,
        value,
        lang,
        support,
        content: [before, this.value(kind, value, lang), after],
        ...rest,
      });
    const children = outline.sorted(outline.children[n]);
    const narrower = children.slice(0, 60).map((child) =>
      this.statement(child, {
        kind: "broader",
        value: outline.iri(n),
        support: toParent(child),
        content: browser.link(child),
      }),
    );
    if (children.length > 60)
      narrower.push(el("li", { class: "note" }, `and ${children.length - 60} more, in the tree`));
    const others = labels.filter(
      ([text, lang, kind]) => kind !== "pref" || lang !== outline.langOf(n) || text !== outline.name(n),
    );
    const usage = this.quotes(detail.support, [outline.labels(n)]);
    return [
      definitions.length > 0 &&
        el(
          "ul",
          { class: "statements" },
          definitions.map(([text, lang, support]) => row("definition", text, lang, support)),
        ),
      picture(
        browser,
        n,
        related.map(([iri]) => outline.number(iri)).filter((other) => other !== undefined),
      ),
      section(
        "Broader",
        broader.map(([iri, support]) => row("broader", iri, "", support, { open: true })),
      ),
      section(
        "Also called",
        others.map(([text, lang, kind, support]) =>
          row("label", text, lang, support, { after: kind === "hidden" && tag("hidden") }),
        ),
      ),
      section("Narrower", narrower),
      section(
        "Related",
        related.map(([iri, support]) => row("related", iri, "", support)),
      ),
      section(
        "Mappings",
        matches.map(([iri, kind, support]) =>
          row("match", iri, "", support, { after: tag(kind.replace("Match", " match")) }),
        ),
      ),
      usage.length > 0 && el("section", null, el("h2", null, "In the documents"), usage),
      section(
        "Suggested, under the threshold",
        suggestions.map(([kind, value, lang, support]) =>
          row(kind, value, lang, support, {
            before: el("span", { class: "kind" }, KINDS[kind] ?? kind),
            suggested: true,
          }),
        ),
      ),
    ];
  }
}

// The report and the review page keep the concept in the address, so that Back and bookmarks work.
const conceptHash = (outline, n) => `#/${encodeURIComponent(outline.ids[n])}`;

function conceptInHash(outline) {
  try {
    return location.hash.startsWith("#/")
      ? outline.number(outline.base + decodeURIComponent(location.hash.slice(2)))
      : undefined;
  } catch {
    return undefined;
  }
}
