// A concept's neighbourhood, read from left to right: broader, the concept over its related ones, narrower.
"use strict";

function picture(browser, n, related) {
  const [WIDTH, BOX, HEIGHT, STEP, MOST] = [760, 212, 28, 34, 7];
  const { outline } = browser;
  const svg = (name, attributes, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
  const cut = (all, most) => (all.length > most ? [...all.slice(0, most - 1), `${all.length - most + 1} more`] : all);
  const above = cut(outline.sorted(outline.parents[n]), MOST);
  const below = cut(outline.sorted(outline.children[n]), MOST);
  const beside = cut(related, 4);
  if (!above.length && !below.length && !beside.length) return null;

  const [middle, right] = [(WIDTH - BOX) / 2, WIDTH - BOX - 1];
  const level = ((Math.max(above.length, below.length, 1) - 1) * STEP) / 2 + HEIGHT;
  const top = Math.min(level, Math.max(HEIGHT, level - (beside.length * STEP) / 2));
  const rows = (all) => all.map((entry, i) => [entry, Math.max(HEIGHT, top - ((all.length - 1) * STEP) / 2) + i * STEP]);
  const sides = beside.map((entry, i) => [entry, top + 8 + (i + 1) * STEP]);
  const curve = (x1, y1, x2, y2) => svg("path", { d: `M${x1} ${y1}C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}` });

  function node(entry, x, y, kind, width = BOX) {
    const name = typeof entry === "string" ? entry : outline.name(entry);
    const [letters, room] = [[...name], Math.floor(width / 7.2)];
    const parts = [
      svg("rect", { x, y: y - HEIGHT / 2, width, height: HEIGHT, rx: 7 }),
      svg("text", { x: x + width / 2, y }, letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : name),
      svg("title", null, name),
    ];
    if (typeof entry === "string") return svg("g", { class: "rest" }, parts);
    return entry === n ? svg("g", { class: kind }, parts) : svg("a", { class: kind, href: browser.href(entry), tabindex: -1 }, parts);
  }

  const height = Math.max(top, ...[...rows(above), ...rows(below), ...sides].map(([, y]) => y)) + HEIGHT;
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": `The neighbourhood of ${outline.name(n)}` },
    rows(above).map(([, y]) => curve(BOX + 1, y, middle, top)),
    rows(below).map(([, y]) => curve(middle + BOX, top, right, y)),
    sides.map(([, y], i) => svg("path", { class: "related", d: `M${middle + 12} ${i ? y - STEP : top}V${y}h14` })),
    rows(above).map(([entry, y]) => node(entry, 1, y, "broader")),
    rows(below).map(([entry, y]) => node(entry, right, y, "narrower")),
    sides.map(([entry, y]) => node(entry, middle + 26, y, "related", BOX - 26)),
    node(n, middle, top, "focus"),
  );
  const legend = [above.length > 0 && "broader", beside.length > 0 && "related", below.length > 0 && "narrower"];
  return el("figure", { class: "picture" }, drawing, el("figcaption", null, legend.map((word) => el("span", null, word))));
}
