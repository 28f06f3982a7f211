// A region's lines, with an arc for each dependence.
const lineHeight = 20, mostArcs = 12, longestExcerpt = 150;
const sources = new Map(Object.entries(data.sources));

function rowsOf(region, dependences) {
  const wanted = new Map([[region.file, new Set()]]);
  const want = (file, first, last) => {
    if (!wanted.has(file)) wanted.set(file, new Set());
    for (let line = first; line <= last; line++) wanted.get(file).add(line);
  };
  want(region.file, region.line, Math.min(Math.max(region.line, region.last_line), region.line + longestExcerpt));
  for (const place of [...region.head, ...region.tail, ...dependences.flatMap((each) => [each.from, each.to])])
    want(place.file, place.line, place.line);

  const rows = [];
  for (const [file, lines] of wanted) {
    rows.push({ text: file, kind: "file" });
    for (const line of [...lines].sort((a, b) => a - b)) {
      if (rows.at(-1).line < line - 1) rows.push({ text: "⋮", kind: "faint" });
      const isIn = (places) => places.some((place) => place.file === file && place.line === line);
      const isOwn = file === region.file && line >= region.line && line <= region.last_line;
      const kind = isIn(region.tail) ? "tail" : isIn(region.head) ? "head" : isOwn && region.parallel ? "body" : "";
      rows.push({ file, line, kind, text: sources.get(file)?.[line] ?? "" });
    }
  }
  return rows;
}

function arcsFor(dependences, rows) {
  const heightOf = (place) =>
    lineHeight * (rows.findIndex((row) => row.file === place.file && row.line === place.line) + 0.5);
  const labelsAt = 24 + 9 * dependences.length;
  let lastLabel = 0;
  const arcs = dependences.toSorted((a, b) => heightOf(a.to) - heightOf(b.to)).map((each, lane) => {
    const from = heightOf(each.from) + 4, to = heightOf(each.to) - 3, side = 16 + 9 * lane;
    lastLabel = Math.max(to, lastLabel + 14);
    return svg("g", { class: each.treatment === "blocks" ? "dependence blocks" : "dependence" },
      svg("title", {}, `from ${placeOf(each.from)} to ${placeOf(each.to)}`),
      svg("path", { class: "arc", d: `M2 ${from}H${side}V${to}H2m5 -3l-5 3l5 3` }),
      svg("path", { class: "arc", "stroke-dasharray": "1 3", d: `M${side} ${to}L${labelsAt - 3} ${lastLabel}` }),
      svg("text", { x: labelsAt, y: lastLabel + 4 },
        `${each.variable}: ${each.kind}, ${each.count}×, ${each.treatment}`));
  });
  return svg("svg", { width: 440, height: Math.max(rows.length * lineHeight, lastLabel + 10) }, arcs);
}

function sourceOf(region) {
  const rank = (each) => (each.treatment === "blocks" ? 0 : each.treatment === "harmless" ? 2 : 1);
  const shown = region.dependences.toSorted((a, b) => rank(a) - rank(b)).slice(0, mostArcs);
  const rest = region.dependences.filter((each) => !shown.includes(each));
  const rows = rowsOf(region, shown);
  return [
    html("div", { class: "source", tabindex: 0, role: "group", "aria-label": "Source" },
      html("div", { class: "lines" }, rows.map((row) => html("div", { class: row.kind, title: row.text },
        row.kind !== "file" && html("span", {}, `${row.line ?? ""}`),
        row.kind !== "file" && html("span", {}, ["head", "tail"].includes(row.kind) ? row.kind : ""),
        html("span", {}, row.text)))),
      shown.length > 0 && arcsFor(shown, rows)),
    (region.backend === "speculation" || region.head.length + region.tail.length > 0) &&
      legend([["head", "head: helpers recompute it"], ["body", "body: runs in parallel"],
        ["tail", "tail: replayed in order"]]),
    rest.length > 0 && html("details", {}, html("summary", {}, `${rest.length} more dependences`),
      table([["Variable"], ["From"], ["To"], ["Kind"], ["Count", true], ["Treatment"]],
        rest.map((each) => [each.variable, placeOf(each.from), placeOf(each.to), each.kind,
          `${each.count}`, each.treatment]))),
  ];
}

