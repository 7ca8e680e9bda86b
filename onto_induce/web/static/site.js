// The published site. Its pages are whole without this script, which adds the tree, the search and the picture.
// In this outline a concept's id is the address of its page, from the top of the site.
"use strict";

const root = $("root").getAttribute("href");
const outline = new Outline(OUTLINE);
const browser = new Browser(
  outline,
  (n) => root + outline.ids[n],
  () => ($("letter") ? openIndex() : speak()),
);
const here = outline.number($("resource")?.dataset.path);
const conceptAt = (link) => outline.number(link.getAttribute("href").slice(root.length));
const openIndex = () => location.assign(root + outline.indexes[outline.lang]);

// Of texts in several languages, show those in the chosen one, if there are any.
function prefer(rows) {
  const isForeign = (row) => !["", outline.lang].includes(row.firstElementChild.lang);
  const hasOwn = [...rows].some((row) => row.firstElementChild.lang === outline.lang);
  for (const row of rows) row.hidden = hasOwn && isForeign(row);
}

function speak() {
  $("a-z").href = root + outline.indexes[outline.lang];
  for (const link of document.querySelectorAll("a[data-page]")) {
    if (conceptAt(link) !== undefined) link.replaceWith(browser.link(conceptAt(link), { "data-page": true }));
  }
  if ($("entries")) show($("entries"), browser.cards());
  for (const list of document.querySelectorAll("#resource .values:not(#names *)"))
    prefer(list.querySelectorAll("li:has(> bdi)"));
  for (const text of document.querySelectorAll("#resource li > bdi")) {
    if (text.nextSibling?.className === "tag") text.nextSibling.remove();
    if (text.lang !== outline.lang) text.after(tag(text.lang));
  }
  if (here === undefined) return;
  Object.assign(document.querySelector("h1"), { lang: outline.langOf(here), textContent: outline.name(here) });
  document.title = `${outline.name(here)} · ${$("root").textContent}`;
  prefer(document.querySelectorAll(".definition"));
  const related = [...document.querySelectorAll("#related a[data-page]")].map(conceptAt).filter((n) => n !== undefined);
  show($("picture"), picture(browser, here, related));
}

// A browser that reads the site from a disk does not look for index.html in a folder.
const asPage = (address) => (location.protocol === "file:" && address.endsWith("/") ? `${address}index.html` : address);

addEventListener("click", (event) => {
  const address = event.target.closest("a")?.getAttribute("href");
  if (!address?.startsWith(root) || asPage(address) === address) return;
  event.preventDefault();
  location.assign(asPage(address));
});

// An IRI with a # leads to the home page, which sends the reader on.
function followHash() {
  const wanted = unescape(location.hash.slice(1)) + "/";
  const path = outline.ids.find((id) => unescape(id) === wanted);
  if (path) location.replace(asPage(root + path));
}

// The tree stays as the reader left it, from page to page.
const treeState = (value) => remembered(`tree of ${$("root").href}`, value, "sessionStorage");
addEventListener("pagehide", () => treeState(JSON.stringify(browser.state())));

if ($("letter")) outline.speak($("letter").lang);
browser.offerLanguages();
browser.current = here;
browser.redraw(JSON.parse(treeState()) ?? undefined);
speak();
if ($("entries")) addEventListener("hashchange", followHash);
if ($("entries") && location.hash) followHash();
