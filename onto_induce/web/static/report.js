// The report: an overview, or the concept that the address names.
"use strict";

function lazyLines(id) {
  let lines;
  return (n) => JSON.parse((lines ??= $(id).textContent.split("\n"))[n]);
}

const outline = new Outline({ ...JSON.parse($("outline").textContent), largeFirst: true });
const detailOf = lazyLines("details");
const browser = new Browser(outline, (n) => conceptHash(outline, n), route);
const view = new ConceptView(browser, { cited: lazyLines("evidence") });
const title = document.title;

function route() {
  const n = conceptInHash(outline);
  $("overview").hidden = n !== undefined;
  $("concept").hidden = n === undefined;
  document.title = n === undefined ? title : `${outline.name(n)} · ${title}`;
  browser.reveal(n);
  if (n === undefined) return show($("entries"), browser.cards());
  const toParent = (child) => detailOf(child).broader.find(([iri]) => iri === outline.iri(n))[1];
  const detail = detailOf(n);
  show($("concept"), view.heading(n, detail), view.sections(n, detail, toParent));
}

addEventListener("hashchange", () => (route(), scrollTo(0, 0)));
route();
