// Everything from the project enters the page as a text node or an attribute, never as markup.
const data = JSON.parse(document.getElementById("data").textContent);
const report = data.report;
const regions = new Map(report.regions.map((region) => [region.region, region]));

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}
const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const section = (id) => document.getElementById(id);

const percent = (part) => `${(100 * part).toFixed(part < 0.0995 ? 1 : 0)}%`;
const factor = (value) => `${value.toFixed(value < 10 ? 2 : 1)}×`;
const placeOf = (place) => `${place.file}:${place.line}`;
const shortPlaceOf = (place) => `${place.file.split("/").pop()}:${place.line}`;
const verdictOf = (region) => (region.parallel ? `parallel (${region.backend})` : region.reason);

// Each column is its heading, and whether it holds numbers.
function table(columns, rows) {
  const classOf = (column) => ({ class: columns[column][1] ? "number" : "" });
  return html("table", {},
    html("tr", {}, columns.map(([heading], column) => html("th", classOf(column), heading))),
    rows.map((row) => html("tr", {}, row.map((cell, column) => html("td", classOf(column), cell)))));
}

const legend = (entries) => html("div", { class: "legend" },
  entries.map(([kind, meaning]) => html("span", {}, html("i", { class: kind }), meaning)));

const linkTo = (region) => html("button", {
  class: "link", type: "button", title: placeOf(region),
  onclick: () => { showRegion(region); section("detail").focus(); },
}, `${shortPlaceOf(region)} ${region.kind}`);

