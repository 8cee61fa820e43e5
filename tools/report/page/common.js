// The run's data, and what every view shares. Text from the run enters the page only through
// text() and attr(), never as markup.
const DATA = JSON.parse(document.getElementById("data").textContent);
const RUN = DATA.run;
const PIPES = RUN.pipes;
const CORES_PER_GROUP = 3;

const color = d3.scaleOrdinal(
    ["scalar", "mte2", "mte1", "cube", "fixpipe", "vector", "mte3", "sync", "barrier", "other core",
     "full queue"],
    ["#b3a58b", "#56b4e9", "#5fc9b0", "#f0a830", "#b79ce8", "#7fc96b", "#ea9bc2", "#f28b82",
     "#f28b82", "#c9b458", "#8fa3d9"]).unknown("#b4bcc9");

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

const lineText = (at) => `${at.file.split("/").pop()}:${at.line}`;
const placeText = (at) => !at?.line ? "" : at.caller ? `${lineText(at.caller)} (in ${lineText(at)})` : lineText(at);

// The user's line, with that of a library beneath.
function addPlace(parent, at) {
  if (!at?.line) return;
  const place = parent.append("span").attr("class", "place");
  for (const line of at.caller ? [at.caller, at] : [at]) {
    const inLibrary = line === at && Boolean(at.caller);
    place.append("a").attr("href", "#source").attr("title", line.file).classed("library", inLibrary)
        .text(`${inLibrary ? "in " : ""}${lineText(line)}`).on("click", () => showSourceLine(line));
  }
}

function addCallStack(parent, stack, opening = "") {
  for (const at of stack) {
    parent.append("p").text(opening).call(addPlace, at).append("span").attr("class", "dim").text(` ${at.function}`);
  }
}

// Adds the first `most` items, and a button for the rest.
function addSome(parent, items, most, add) {
  const shown = items.length > most + 1 ? most : items.length;
  items.slice(0, shown).forEach((item) => add(item));
  if (shown === items.length) return;
  const button = parent.append("button").attr("class", "more").text(`Show ${whole(items.length - shown)} more`)
      .on("click", () => {
        button.remove();
        items.slice(shown).forEach((item) => add(item));
      });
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
function addTable(parent, rows, columns, most = Infinity) {
  const table = parent.append("table");
  table.append("thead").append("tr").selectAll("th").data(columns).join("th")
      .attr("class", (column) => column.class).text((column) => column.title);
  const body = table.append("tbody");
  addSome(parent, rows, most, (row) => {
    const line = body.append("tr").datum(row);
    for (const column of columns) {
      const cell = line.append("td").attr("class", column.class);
      if (column.text) cell.text(column.text(row));
      else column.fill(cell, row);
    }
  });
  return body.selectAll("tr");
}

function showTooltip(text) {
  const tooltip = d3.select("#tooltip").property("hidden", !text).text(text);
  if (!text) return;
  const {clientX, clientY} = d3.event;
  const {clientWidth, clientHeight} = document.documentElement;
  // In the corner it has all the room that it can get.
  const {width, height} = tooltip.style("left", 0).style("top", 0).node().getBoundingClientRect();
  const top = clientY + 16 + height <= clientHeight ? clientY + 16 : clientY - 8 - height;
  tooltip.style("left", `${Math.max(0, Math.min(clientX + 14, clientWidth - width - 4))}px`)
      .style("top", `${Math.max(0, top)}px`);
}

// Parts have a share, a fill, a label and a tip, and may be faint. A label shows only where it has room.
function addStack(parent, parts) {
  const stack = parent.append("div").attr("class", "stack");
  const width = stack.node().clientWidth;
  stack.selectAll("div").data(parts).join("div")
      .style("width", (part) => `${100 * part.share}%`).style("background", (part) => part.fill)
      .classed("faint", (part) => part.faint)
      .text((part) => part.label && part.share * width > 6.3 * part.label.length + 6 ? part.label : "")
      .on("mousemove", (part) => showTooltip(part.tip)).on("mouseleave", () => showTooltip(""));
  return stack;
}
