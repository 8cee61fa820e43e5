// Uses the report as a person would: through events, and by reading what it shows.
const canvas = document.getElementById("lanes");
const all = (selector) => [...document.querySelectorAll(selector)];
const text = (selector) => all(selector).map((element) => element.innerText).join("\n");
const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

async function picture() {
  await nextFrame();
  return canvas.toDataURL();
}

// The first and the last time on the axis.
async function view() {
  await nextFrame();
  const ticks = all("#axis text").map((tick) => parseFloat(tick.textContent.replace(",", "")));
  return {from: ticks[0], to: ticks.at(-1), span: ticks.at(-1) - ticks[0]};
}

const sections = () => Object.fromEntries(all("header, section:not([hidden])").map((section) =>
    [section.id || "header", section.innerText + (section.querySelector("svg")?.textContent ?? "")]));

function point(Type, name, x, y, more = {}) {
  const box = canvas.getBoundingClientRect();
  canvas.dispatchEvent(new Type(name, {bubbles: true, cancelable: true, view: window, clientX: box.left + x,
                                       clientY: box.top + y, ...more}));
}

const press = (key, more = {}) =>
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true, ...more}));

function choose(selector, value) {
  const select = document.querySelector(selector);
  select.value = value;
  select.dispatchEvent(new Event("change"));
}

const laneOf = (core, pipe) =>
    timeline.lanes.find((lane) => timeline.coreNames.get(lane.core).endsWith(core) && lane.pipe === pipe);
const middleOf = (lane) => timeline.tops.get(lane) + timeline.laneHeight / 2;

// The panel's columns by their class.
const panel = () => Object.fromEntries(all("#selected > div").map((column) => [column.className, column.innerText]));

// `index` counts from the end if it is negative.
function clickBar(core, pipe, index) {
  const lane = laneOf(core, pipe);
  point(MouseEvent, "click", timeline.scale()((lane.begins.at(index) + lane.ends.at(index)) / 2), middleOf(lane));
  return panel();
}

// The arrows that the next frame draws, as [the lane at its tail, that at its head, whether it is solid].
async function arrows() {
  const context = canvas.getContext("2d");
  const drawn = [];
  const laneAt = (y) => {
    const lane = timeline.lanes.find((candidate) => middleOf(candidate) === y);
    return lane ? `${timeline.coreNames.get(lane.core).split(".")[1]}.${lane.pipe}` : "elsewhere";
  };
  context.bezierCurveTo = (x0, y0, x1, y1) => drawn.push([laneAt(y0), laneAt(y1), context.getLineDash().length === 0]);
  timeline.invalidate();
  await nextFrame();
  delete context.bezierCurveTo;
  return drawn;
}
