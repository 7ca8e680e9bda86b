// The evaluation page's list of errors. Every value goes in as text.
{
  const PAGE = 50;
  const [kind, query, columns, rows, shown, more] = ["kind", "query", "columns", "rows", "shown", "more"].map((id) =>
    document.getElementById(id),
  );
  const data = JSON.parse(document.getElementById("data").textContent);

  const element = (tag, ...children) => {
    const node = document.createElement(tag);
    node.append(...children);
    return node;
  };
  const linkList = (title, keep) => ({
    title,
    columns: ["Concept", "Parent in the draft", "Parents in the gold", "Verdict", "Confidence"],
    rows: data.links
      .filter(([, , verdict]) => keep(verdict, data.verdicts[verdict][0]))
      .map(([child, parent, verdict, confidence, gold, quote]) => ({
        cells: [child, parent, gold, verdict, confidence?.toFixed(2) ?? ""],
        quote,
      })),
  });
  const pairList = (title, columns, pairs) => ({ title, columns, rows: pairs.map((cells) => ({ cells })) });
  const lists = [
    linkList("Wrong links", (_, outcome) => outcome === "wrong"),
    ...Object.entries(data.verdicts)
      .filter(([, [outcome]]) => outcome === "wrong")
      .map(([name, [, meaning]]) => linkList(`Wrong: ${meaning}`, (verdict) => verdict === name)),
    pairList("Missed links", ["Concept", "Parent in the gold"], data.missed),
    pairList("Labels that the gold keeps apart", ["Label", "Label of the same concept"], data.labels),
    linkList("Links of which the gold cannot tell", (_, outcome) => outcome === "cannot tell"),
    linkList("Links that say nothing", (_, outcome) => outcome === "says nothing"),
    linkList("Right links", (_, outcome) => outcome === "right"),
  ].filter((list, at) => at === 0 || list.rows.length);

  function tableRows({ cells, quote }) {
    const row = element("tr", ...cells.map((cell) => element("td", cell)));
    if (!quote) return [row];
    row.className = "quoted";
    return [row, element("tr", Object.assign(element("td", element("q", quote)), { colSpan: cells.length }))];
  }

  let limit = PAGE;
  function show(size) {
    const list = lists[kind.selectedIndex];
    const wanted = query.value.trim().toLowerCase();
    const found = list.rows.filter(({ cells }) => cells.some((cell) => cell.toLowerCase().includes(wanted)));
    limit = size;
    columns.replaceChildren(element("tr", ...list.columns.map((name) => element("th", name))));
    rows.replaceChildren(...found.slice(0, limit).flatMap(tableRows));
    shown.textContent = `${Math.min(limit, found.length).toLocaleString("en")} of ${found.length.toLocaleString("en")}`;
    more.hidden = found.length <= limit;
  }

  kind.append(...lists.map((list) => element("option", `${list.title} (${list.rows.length.toLocaleString("en")})`)));
  kind.onchange = query.oninput = () => show(PAGE);
  more.onclick = () => show(limit + 4 * PAGE);
  show(PAGE);
}
