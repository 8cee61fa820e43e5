// The memory hierarchy, the roofline and the cores.
const DIM = "var(--dim)";

const addChart = (section, width, height) =>
    bodyOf(section).append("svg").attr("class", "chart").attr("viewBox", [0, 0, width, height]);

const addText = (parent, x, y, text, anchor = "middle", fill = "var(--ink)") => parent.append("text")
    .attr("x", x).attr("y", y).attr("text-anchor", anchor).style("fill", fill).text(text);

// Boxes as [left, top, width, height]. GM is drawn as the L2, through which all of it passes.
const MEMORY_BOXES = {
  hbm: [0, 10, 44, 290], gm: [134, 10, 44, 290], l1: [278, 10, 44, 150], l0a: [422, 10, 48, 44],
  l0b: [422, 62, 48, 44], bt: [422, 114, 48, 20], fb: [422, 140, 48, 20], l0c: [580, 10, 48, 200],
  ub: [278, 226, 44, 74],
};
// Where each edge runs, as [y, pipe]. Others are listed under the picture.
const MEMORY_EDGES = {
  hbm_to_gm: [155, "mte2"], gm_to_l1: [58, "mte2"], l1_to_gm: [120, "mte3"], l1_to_l0a: [32, "mte1"],
  l1_to_l0b: [84, "mte1"], l0c_to_gm: [190, "fixpipe"], gm_to_ub: [242, "mte2"], ub_to_gm: [284, "mte3"],
};

function showMemory(launch) {
  const {cycles} = launch.summary;
  const moved = {...launch.summary.bytes, hbm_to_gm: launch.figures.missed_bytes};
  const rate = (count) => withUnit(perSecond(count / cycles), "B/s");
  const used = new Set(["hbm", "gm", ...Object.keys(moved).flatMap((edge) => edge.split("_to_"))]);
  const svg = addChart("memory", 630, 310);
  for (const [name, [left, top, width, height]] of Object.entries(MEMORY_BOXES)) {
    const box = svg.append("g").attr("opacity", used.has(name) ? 1 : 0.3);
    box.append("rect").attr("x", left + 0.5).attr("y", top).attr("width", width).attr("height", height)
        .attr("rx", 5).style("fill", "var(--ground)").style("stroke", DIM);
    addText(box, left + width / 2, top + height / 2 + 4, name === "gm" ? "L2" : name.toUpperCase());
  }
  const thickness = d3.scaleSqrt([0, d3.max(Object.values(moved)) || 1], [1, 6]);
  const addEdge = (from, to, y, pipe, count) => {
    const [a, b] = [MEMORY_BOXES[from], MEMORY_BOXES[to]];
    const [x0, x1] = a[0] < b[0] ? [a[0] + a[2], b[0]] : [a[0], b[0] + b[2]];
    const back = 9 * Math.sign(x0 - x1);
    svg.append("path").attr("d", `M${x0},${y} H${x1 + back}`).attr("stroke", color(pipe))
        .attr("stroke-width", count === undefined ? 1 : thickness(count));
    svg.append("path").attr("d", `M${x1},${y} l${back},-6 v12 z`).attr("fill", color(pipe));
    addText(svg, (x0 + x1) / 2, y - 7, count === undefined ? "cube" : bytes(count));
    if (count > 0) addText(svg, (x0 + x1) / 2, y + 16, rate(count), "middle", DIM);
  };
  if (used.has("l0c")) addEdge("l0a", "l0c", 32, "cube");
  if (used.has("l0c")) addEdge("l0b", "l0c", 84, "cube");
  const body = d3.select("#memory .body");
  addNote(body, "Everything that a kernel calls GM passes through the L2.");
  if (launch.summary.gm_share_of_hbm_peak > 1) {
    addNote(body, `GM traffic is ${percent(launch.summary.gm_share_of_hbm_peak)} of HBM's peak, which can pass 100% ` +
                  "because the L2 answers repeated reads and holds writes.");
  }
  for (const [edge, count] of Object.entries(moved)) {
    const [from, to] = edge.split("_to_");
    if (edge in MEMORY_EDGES) addEdge(from, to, ...MEMORY_EDGES[edge], count);
    else addNote(body, `${from.toUpperCase()} to ${to.toUpperCase()}: ${bytes(count)}, ${rate(count)}`);
  }
}

function showRoofline(launch) {
  const {unit, operations, peak} = launch.figures.arithmetic;
  const traffic = d3.sum(Object.entries(launch.summary.bytes), ([edge, count]) => edge.includes("gm") ? count : 0);
  if (!(operations > 0 && traffic > 0 && launch.summary.cycles > 0)) {
    return addNote(bodyOf("roofline"), "A roofline needs both arithmetic and GM traffic.");
  }
  const intensity = operations / traffic;
  const achieved = operations / launch.summary.cycles;
  const [width, height, left, bottom] = [630, 310, 78, 272];
  const x = d3.scaleLog([Math.min(intensity, peak / RUN.l2_peak) / 8, Math.max(intensity, peak / RUN.hbm_peak) * 8],
                        [left, width - 10]);
  const y = d3.scaleLog([perSecond(Math.min(achieved / 3, x.domain()[0] * RUN.hbm_peak)), perSecond(Math.max(peak, achieved) * 3)],
                        [bottom, 8]);
  const svg = addChart("roofline", width, height);
  const decades = (scale) => scale.ticks().filter((tick) => Number.isInteger(+Math.log10(tick).toFixed(6)));
  svg.append("g").attr("transform", `translate(0,${bottom})`)
      .call(d3.axisBottom(x).tickValues(decades(x)).tickFormat(d3.format("~r")).tickSizeOuter(0));
  svg.append("g").attr("transform", `translate(${left},0)`)
      .call(d3.axisLeft(y).tickValues(decades(y)).tickFormat((tick) => withUnit(tick, "OP/s")).tickSizeOuter(0));
  addText(svg, (left + width) / 2, height - 4, `${unit} operations per byte of GM traffic`, "middle", DIM);

  const line = d3.line().x(([at]) => x(at)).y(([, rate]) => y(perSecond(rate)));
  const [first, last] = x.domain();
  [["L2", RUN.l2_peak, "4 3"], ["HBM", RUN.hbm_peak, null]].forEach(([name, bandwidth, dashes], i) => {
    svg.append("path").attr("d", line([[first, first * bandwidth], [peak / bandwidth, peak], [last, peak]]))
        .attr("fill", "none").style("stroke", DIM).attr("stroke-width", 1.5).attr("stroke-dasharray", dashes);
    addText(svg, width - 12, bottom - 26 + 15 * i,
            `${dashes ? "dashed" : "solid"}: ${name}, ${withUnit(perSecond(bandwidth), "B/s")}`, "end", DIM);
  });
  addText(svg, width - 12, y(perSecond(peak)) - 7, `${unit} peak ${withUnit(perSecond(peak), "OP/s")}`, "end", DIM);
  const [px, py] = [x(intensity), y(perSecond(achieved))];
  svg.append("circle").attr("cx", px).attr("cy", py).attr("r", 6).attr("fill", color(unit)).style("stroke", "var(--ink)");
  const onLeft = px < width / 2;
  addText(svg, px + (onLeft ? 10 : 0), py + (onLeft ? 4 : 22),
          `this launch: ${withUnit(perSecond(achieved), "OP/s")}, ${percent(achieved / peak)} of peak`,
          onLeft ? "start" : "middle");

  const body = d3.select("#roofline .body");
  if (achieved > intensity * RUN.hbm_peak) {
    addNote(body, "The launch lies above HBM's roof because part of its GM traffic stayed in the L2.");
  }
  if (achieved > intensity * RUN.l2_peak) {
    addNote(body, "It lies above the L2's roof too, which is the rate of reads alone.");
  }
  if (achieved > peak) {
    addNote(body, "It lies above the peak, which is that of an f16 add: other instructions take more elements a cycle.");
  }
}

function showCores(launch, timeline) {
  const {cycles} = launch.summary;
  const {cores} = launch.figures;
  const pipeColumns = PIPES.map((pipe, i) => ({
    title: pipe, class: "number", used: cores.some((core) => core.busy[i] > 0),
    fill: (cell, core) => core.busy[i] > 0 && cell.text(percent(core.busy[i] / cycles))
        .style("background", tinted(color(pipe), 0.6 * core.busy[i] / cycles)),
  }));
  addTable(bodyOf("cores"), cores, [
    {title: "core", class: "label", text: (core) => core.name},
    {title: "running", class: "grow", fill: (cell, core) => addStack(cell, [
      {share: core.begin / cycles},
      {share: (core.end - core.begin) / cycles, fill: "#98a2b3", tip: `${micros(core.begin)} to ${micros(core.end)}`},
    ])},
    ...pipeColumns.filter((column) => column.used),
  ]).on("click", (core) => {
    const group = Math.floor(core.id / CORES_PER_GROUP);
    if (!timeline.groups.includes(group)) return showTooltip(`Not in this page: run with --cores ${group}`);
    timeline.showGroup(group);
    d3.select("#timeline").node().scrollIntoView();
  });
}
