// Time by call path. Only what is wide enough to see is laid out, however many regions there are.
const rowHeight = 24, narrowest = 0.004, deepest = 40;
const timed = new Map(Object.entries(data.times));
const childrenOf = new Map(), totalOf = new Map([["", 1]]);
for (const [name, time] of timed)
  for (const [parent, share] of Object.entries(time.under)) {
    if (!childrenOf.has(parent)) childrenOf.set(parent, []);
    childrenOf.get(parent).push([name, share]);
    totalOf.set(name, (totalOf.get(name) ?? 0) + share);
  }
for (const children of childrenOf.values()) children.sort((a, b) => b[1] - a[1]);

// A nest is named by its place in the source, and siblings by their first member.
const regionsByPlace = new Map(report.regions.map((region) => [region.kind + placeOf(region), region]));
const regionOf = (name) => regions.get(name) ?? regions.get(`${name}+`) ??
  (timed.has(name) ? regionsByPlace.get(timed.get(name).kind + placeOf(timed.get(name))) : undefined);

const ancestors = (node) => (node ? [...ancestors(node.parent), node] : []);
const labelOf = (node) => (node.name
  ? `${shortPlaceOf(timed.get(node.name))} ${timed.get(node.name).kind}` : "the program");

function colourOf(node) {
  const region = regionOf(node.name);
  if (region?.parallel) return "parallel";
  if (ancestors(node).some((each) => regionOf(each.name)?.parallel)) return "inside";
  return region && region.scaling.reach > 0.1 ? "serial" : "other";
}

function layOut(node, left, depth, root, cells) {
  cells.push({ node, left, depth, width: node.share / root.share });
  const children = childrenOf.get(node.name) ?? [];
  const sum = children.reduce((total, [, share]) => total + share, 0);
  const scale = node.share / Math.max(totalOf.get(node.name), sum);
  for (const [name, share] of children) {
    const width = share * scale / root.share;
    if (width < narrowest || depth === deepest) break;
    if (ancestors(node).some((each) => each.name === name)) continue;
    layOut({ name, share: share * scale, parent: node }, left, depth + 1, root, cells);
    left += width;
  }
  return cells;
}

function neighbourOf(cell, cells, key) {
  const row = cells.filter((each) => each.depth === cell.depth);
  return {
    ArrowLeft: row[row.indexOf(cell) - 1],
    ArrowRight: row[row.indexOf(cell) + 1],
    ArrowUp: cells.find((each) => each.node === cell.node.parent),
    ArrowDown: cells.find((each) => each.node.parent === cell.node),
  }[key];
}

function drawPicture(holder, root, takesFocus) {
  const cells = layOut(root, 0, 0, root, []);
  const zoomTo = (node) => drawPicture(holder, node, true);
  const select = (cell) => {
    for (const each of cells) {
      each.button.tabIndex = each === cell ? 0 : -1;
      each.button.toggleAttribute("aria-current", each === cell);
    }
    if (regionOf(cell.node.name)) showRegion(regionOf(cell.node.name));
  };
  for (const cell of cells) {
    const region = regionOf(cell.node.name);
    const label = `${labelOf(cell.node)} ${percent(cell.node.share)}`;
    cell.button = html("button", {
      type: "button", class: colourOf(cell.node), tabindex: cell === cells[0] ? 0 : -1,
      title: [label, cell.node.name, region && verdictOf(region)].filter(Boolean).join("\n"),
      style: `left:${100 * cell.left}%;width:${100 * cell.width}%;top:${cell.depth * rowHeight}px`,
      onfocus: () => select(cell),
      // A click by the keyboard has no count.
      onclick: (event) => { if (event.detail !== 1) zoomTo(cell.node); },
      onkeydown: (event) => {
        if (event.key === "Escape") zoomTo(root.parent ?? root);
        else if (event.key.startsWith("Arrow")) neighbourOf(cell, cells, event.key)?.button.focus();
        else return;
        event.preventDefault();
      },
    }, label);
  }
  const rows = 1 + cells.reduce((most, cell) => Math.max(most, cell.depth), 0);
  holder.replaceChildren(
    html("p", { id: "path" }, ancestors(root.parent).flatMap((node) => [
      html("button", { class: "link", type: "button", onclick: () => zoomTo(node) }, labelOf(node)), " › "])),
    html("div", { class: "icicle", style: `height:${rows * rowHeight}px` }, cells.map((cell) => cell.button)));
  if (takesFocus) cells[0].button.focus();
}

function showPicture() {
  const holder = html("div", {});
  section("picture").append(holder,
    legend([["parallel", "parallel"], ["inside", "inside a parallel region"], ["serial", "stays serial"],
      ["other", "only leads to others, or cold"]]),
    html("p", { class: "faint" },
      "Click or use the arrow keys to see a region. Double-click or Enter zooms in, and Escape out."));
  drawPicture(holder, { name: "", share: 1 }, false);
}

