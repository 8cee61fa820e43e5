// The run's data, and what every view shares. Text from the run enters the page only through
// text() and attr(), never as markup.
const DATA = JSON.parse(document.getElementById("data").textContent);
const RUN = DATA.run;
const PIPES = RUN.pipes;
const CORES_PER_GROUP = 3;
const INK = "#1d2433";
const DIM = "#667085";
const RULE = "#e2e6ed";
const LOST = "#d92d20";

const color = d3.scaleOrdinal(
    ["scalar", "mte2", "mte1", "cube", "fixpipe", "vector", "mte3", "sync", "barrier", "other core"],
    ["#b3a58b", "#56b4e9", "#5fc9b0", "#f0a830", "#b79ce8", "#7fc96b", "#ea9bc2", "#f28b82",
     "#f28b82", "#c9b458"]).unknown("#d0d5dd");

const PIPE_JOBS = {
  scalar: "runs the code", mte2: "loads from GM", mte1: "L1 to L0", cube: "multiplies",
  fixpipe: "L0C out", vector: "computes", mte3: "stores to GM",
};

const whole = d3.format(",.0f");
const percent = (share) => share > 0 && share < 0.001 ? "<0.1%" :
    d3.format(share > 0 && share < 0.095 ? ".1%" : ".0%")(share);
const micros = (cycles) => `${d3.format(",.2f")(cycles / RUN.clock_mhz)} µs`;
const perSecond = (perCycle) => perCycle * RUN.clock_mhz * 1e6;
const withUnit = (value, unit) => d3.format(".3~s")(value).replace(/([a-zA-Zµ]?)$/, ` $1${unit}`);
const spaced = (name) => name.replace(/_/g, " ").replace(/^l2/, "L2");

function bytes(count) {
  const power = Math.min(Math.floor(Math.log2(Math.max(count, 1)) / 10), 4);
  return `${d3.format(".4~r")(count / 1024 ** power)} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

const placeText = (at) => at && at.line ? `${at.file.split("/").pop()}:${at.line}` : "";

function addPlace(parent, at) {
  if (!at || !at.line) return;
  parent.append("a").attr("href", "#source").attr("title", at.file).text(placeText(at))
      .on("click", () => showSourceLine(at));
  if (!at.caller) return;
  parent.append("span").text(" from ");
  addPlace(parent, at.caller);
}

function addSwatched(parent, name, text = name) {
  parent.append("span").attr("class", "swatch").style("background", color(name));
  parent.append("span").text(text);
}

function bodyOf(section) {
  const body = d3.select(`#${section} .body`);
  body.selectAll("*").remove();
  return body;
}

const addNote = (parent, text) => parent.append("p").attr("class", "dim").text(text);

// A column has a title, a class, and either text(row) or fill(cell, row).
function addTable(parent, rows, columns) {
  const table = parent.append("table");
  table.append("thead").append("tr").selectAll("th").data(columns).join("th")
      .attr("class", (column) => column.class).text((column) => column.title);
  const lines = table.append("tbody").selectAll("tr").data(rows).join("tr");
  for (const column of columns) {
    const cells = lines.append("td").attr("class", column.class);
    if (column.text) cells.text(column.text);
    else cells.each(function(row) { column.fill(d3.select(this), row); });
  }
  return lines;
}

function showTooltip(text) {
  const tooltip = d3.select("#tooltip").property("hidden", !text).text(text);
  if (!text) return;
  const left = Math.min(d3.event.clientX + 14, innerWidth - tooltip.node().offsetWidth - 20);
  tooltip.style("left", `${left}px`).style("top", `${d3.event.clientY + 16}px`);
}

// Parts have a share, a fill, a label and a tip. A label shows only where it has room.
function addStack(parent, parts) {
  const stack = parent.append("div").attr("class", "stack");
  const width = stack.node().clientWidth;
  stack.selectAll("div").data(parts).join("div")
      .style("width", (part) => `${100 * part.share}%`).style("background", (part) => part.fill)
      .text((part) => part.label && part.share * width > 6.3 * part.label.length + 6 ? part.label : "")
      .on("mousemove", (part) => showTooltip(part.tip)).on("mouseleave", () => showTooltip(""));
  return stack;
}
