"use strict";
const FIRST_ROWS = innerWidth < 830 ? 10 : 25;
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const button = (textContent, onclick) => make("button", { type: "button", textContent, onclick });

function tools(...items) {
  const bar = make("div", { className: "tools" });
  bar.append(...items);
  return bar;
}

function searchable(table) {
  const rows = all("tbody tr", table);
  const texts = new Map(rows.map(row => {
    const cells = all(":scope > :not(.why)", row);
    return [row, cells.map(cell => cell.textContent).join(" ").toLowerCase()];
  }));
  let most = rows.length > FIRST_ROWS + 10 ? FIRST_ROWS : Infinity;
  const search = make("input", { type: "search", placeholder: "Search", ariaLabel: "Search the table" });
  const status = make("span", { role: "status" });
  const more = button("Show all", () => { most = Infinity; show(); });
  function show() {
    const terms = search.value.toLowerCase().split(/\s+/);
    let found = 0;
    for (const row of table.tBodies[0].rows) {
      row.hidden = !terms.every(term => texts.get(row).includes(term)) || ++found > most;
    }
    more.hidden = found <= most;
    status.textContent = `Showing ${Math.min(found, most)} of ${rows.length} rows`;
  }
  search.oninput = show;
  addEventListener("beforeprint", () => more.click());
  table.parentNode.before(tools(search));
  table.parentNode.after(tools(more, status));
  show();
  return show;
}

function sortable(table, show) {
  const headings = all("thead th", table), rows = all("tbody tr", table);
  const collator = new Intl.Collator(undefined, { numeric: true });
  headings.forEach((heading, column) => {
    const name = heading.textContent, numeric = heading.matches(".n");
    for (const { cells } of rows) {
      cells[column].dataset.heading = name;
      cells[column].classList.toggle("blank", !cells[column].textContent.trim());
    }
    if (rows[0]?.cells[column].matches(".why")) return;
    heading.replaceChildren(button(name, () => {
      const was = heading.ariaSort, sign = (was ? was === "ascending" : numeric) ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      const key = ({ cells }) => numeric ? Number(cells[column].dataset.key) : cells[column].textContent;
      const order = (a, b) => numeric ? isNaN(a) - isNaN(b) || sign * (a - b) : sign * collator.compare(a, b);
      table.tBodies[0].append(...rows.sort((a, b) => order(key(a), key(b))));
      show();
    }));
  });
}

function enlargeable(figure) {
  const frame = figure.querySelector(".picture"), svg = frame.querySelector("svg");
  const enlarge = button("Enlarge", () => {
    enlarge.textContent = frame.classList.toggle("large") ? "Fit to the page" : "Enlarge";
  });
  const save = button("Save as SVG", () => {
    const href = "data:image/svg+xml," + encodeURIComponent(new XMLSerializer().serializeToString(svg));
    make("a", { href, download: figure.dataset.name + ".svg" }).click();
  });
  const fit = () => { enlarge.hidden = svg.width.baseVal.value < 1.15 * frame.clientWidth; };
  addEventListener("resize", fit);
  fit();
  figure.append(tools(enlarge, save));
}

function selectable(figure) {
  const ends = item => item.dataset.id.split("-");
  const items = all(".node, .edge", figure);
  let chosen = null;
  figure.querySelector("svg").onclick = event => {
    const node = event.target.closest(".node");
    chosen = node && node.dataset.id !== chosen ? node.dataset.id : null;
    const near = new Set(items.map(ends).filter(pair => pair.includes(chosen)).flat());
    for (const item of items) {
      const kept = item.matches(".node") ? near.has(item.dataset.id) : ends(item).includes(chosen);
      item.classList.toggle("faded", chosen !== null && !kept);
    }
  };
}

for (const table of all("table")) sortable(table, searchable(table));
all("figure").forEach(enlargeable);
all("figure[data-name=graph], figure[data-name=constructs]").forEach(selectable);
for (const text of all(".copy")) {
  text.after(tools(button("Copy", () => {
    getSelection().selectAllChildren(text);
    document.execCommand("copy");
  })));
}
