// A concept's neighbourhood. With room it reads from left to right: broader, the concept over its related ones, narrower.
// On a phone it reads from the top down.
"use strict";

const BOX = { height: 28, step: 34, gap: 56 };

const svg = (name, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

// A layout gives boxes {entry, kind, x, y, width}, where y is the middle, and lines [path, kind].
function across({ broader, focus, related, narrower }) {
  const columns = 1 + !!broader.length + !!narrower.length;
  const width = Math.min(300, (758 - (columns - 1) * BOX.gap) / columns);
  const left = (760 - columns * width - (columns - 1) * BOX.gap) / 2;
  const middle = left + (broader.length ? width + BOX.gap : 0);
  const level =
    BOX.height + Math.max(0, (Math.max(broader.length, narrower.length) - 1 - related.length) * BOX.step) / 2;
  const column = (entries, kind, x) => {
    const top = Math.max(BOX.height, level - ((entries.length - 1) * BOX.step) / 2);
    return entries.map((entry, i) => ({ entry, kind, x, y: top + i * BOX.step, width }));
  };
  const curve = (x, from, to) => [`M${x} ${from}c${BOX.gap / 2} 0 ${BOX.gap / 2} ${to - from} ${BOX.gap} ${to - from}`];
  const [above, below] = [column(broader, "broader", left), column(narrower, "narrower", middle + width + BOX.gap)];
  const beside = related.map((entry, i) => ({
    entry,
    kind: "related",
    x: middle + 26,
    y: level + 8 + (i + 1) * BOX.step,
    width: width - 26,
  }));
  return {
    width: 760,
    boxes: [...above, ...below, ...beside, { entry: focus, kind: "focus", x: middle, y: level, width }],
    lines: [
      ...above.map(({ y }) => curve(left + width, y, level)),
      ...below.map(({ y }) => curve(middle + width, level, y)),
      ...beside.map(({ y }, i) => [`M${middle + 12} ${i ? y - BOX.step : level}V${y}h14`, "related"]),
    ],
  };
}

function downwards({ broader, focus, related, narrower }) {
  const indent = broader.length ? 23 : 1;
  const rows = [
    [broader, "broader", 1],
    [[focus], "focus", indent],
    [narrower, "narrower", indent + 22],
    [related, "related", indent + 22],
  ];
  const boxes = rows
    .flatMap(([entries, kind, x]) => entries.map((entry) => ({ entry, kind, x, width: 319 - x })))
    .map((box, i) => ({ ...box, y: BOX.height + i * BOX.step }));
  const lines = boxes
    .slice(broader.length || 1)
    .map(({ kind, x, y }) => [`M${x - 11} ${kind === "focus" ? BOX.height : y - BOX.step}V${y}h11`, kind]);
  return { width: 320, boxes, lines };
}

function picture(browser, n, related) {
  const { outline } = browser;
  const isNarrow = matchMedia("(max-width: 36rem)").matches;
  const cut = (all, most) => (all.length > most ? [...all.slice(0, most - 1), `${all.length - most + 1} more`] : all);
  const [broader, narrower] = [outline.parents[n], outline.children[n]].map((all) =>
    cut(outline.sorted(all), isNarrow ? 4 : 7),
  );
  const { width, boxes, lines } = (isNarrow ? downwards : across)({
    broader,
    focus: n,
    narrower,
    related: cut(related, isNarrow ? 3 : 5),
  });
  if (boxes.length === 1) return null;

  function node({ entry, kind, x, y, width }) {
    const name = typeof entry === "string" ? entry : outline.name(entry);
    const [letters, room] = [[...name], Math.floor(width / 7)];
    const parts = [
      svg("rect", { x, y: y - BOX.height / 2, width, height: BOX.height, rx: 7 }),
      svg("text", { x: x + 11, y }, letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : name),
      svg("title", null, kind === "focus" ? name : `${name} (${kind})`),
    ];
    if (typeof entry === "string") return svg("g", { class: "rest" }, parts);
    return kind === "focus"
      ? svg("g", { class: kind }, parts)
      : svg("a", { class: kind, href: browser.href(entry), tabindex: -1 }, parts);
  }

  const bottom = Math.max(...boxes.map(({ y }) => y)) + BOX.height;
  const kinds = new Map(isNarrow ? [] : boxes.filter(({ kind }) => kind !== "focus").map(({ kind, x }) => [kind, x]));
  const drawing = svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${bottom + (isNarrow ? 0 : 14)}`,
      role: "img",
      "aria-label": `The neighbourhood of ${outline.name(n)}`,
    },
    lines.map(([d, kind]) => svg("path", { d, class: kind })),
    boxes.map(node),
    [...kinds].map(([kind, x]) => svg("text", { class: "legend", x: x + 11, y: bottom }, kind)),
  );
  return el("figure", { class: "picture" }, drawing);
}
