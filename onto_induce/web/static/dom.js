// Building elements. Text enters a page only as text nodes, through `el`.
"use strict";

const $ = (id) => document.getElementById(id);
const thousands = (n) => n.toLocaleString("en");
const count = (n, noun) => `${thousands(n)} ${noun}${n === 1 ? "" : "s"}`;
const present = (children) => children.flat(3).filter((child) => child || child === 0);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  for (const child of present(children)) node.append(child);
  return node;
}

function show(node, ...children) {
  node.replaceChildren();
  return fill(node, null, children);
}

const el = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const tag = (text) => text && el("span", { class: "tag" }, text);
const typing = (event) =>
  event.target.matches?.("input, textarea, select") || event.ctrlKey || event.metaKey || event.altKey;

// Browsers may refuse storage, as they do for some local files. The choice then lasts for one page.
function remembered(key, value, storage = "localStorage") {
  try {
    return value === undefined ? window[storage].getItem(key) : window[storage].setItem(key, value);
  } catch {
    return null;
  }
}
