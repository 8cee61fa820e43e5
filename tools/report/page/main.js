// The header, and the choice of launch.
const timeline = new Timeline();

function showTiles(launch) {
  const {check, findings} = DATA.summary;
  const errors = findings.filter((finding) => finding.severity === "error").length;
  const tiles = [
    [launch.completed ? "time" : "stopped by a fault at", micros(launch.cycles), !launch.completed],
    ["cycles", whole(launch.cycles)],
    ["GM traffic", withUnit(launch.gm_gb_per_s * 1e9, "B/s")],
    launch.cube_tflops > 0 && ["cube peak", percent(launch.cube_share_of_peak)],
    check && ["check", check.passed ? "passed" : "FAILED", !check.passed],
    ["findings", findings.length || "none", errors > 0],
  ];
  const container = d3.select("#tiles");
  container.selectAll("*").remove();
  for (const [label, value, bad] of tiles.filter(Boolean)) {
    const tile = container.append("div");
    tile.append("span").attr("class", "dim").text(label);
    tile.append("b").classed("bad", bad).text(value);
  }
}

function showLaunch(launch) {
  const {summary} = launch;
  const platform = [DATA.summary.platform, ...DATA.summary.overrides].join(" ");
  d3.select("#launch").property("value", DATA.launches.indexOf(launch));
  d3.select("#subtitle").text(`${summary.kernel}: ${summary.type} kernel, ${whole(summary.blocks)} ` +
      `block${summary.blocks === 1 ? "" : "s"}, ${whole(summary.instructions)} instructions, on ${platform}`);
  showTiles(summary);
  showExplanation(summary);
  timeline.show(launch);
  showMemory(launch);
  showRoofline(launch);
  showCores(launch, timeline);
  showBuffers(launch);
  showSource(launch);
}

function main() {
  const {summary, launches} = DATA;
  launches.sort((a, b) => a.index - b.index);
  for (const launch of launches) launch.summary = summary.launches[launch.index];
  const title = summary.title || launches[0]?.summary.kernel || "aicsim report";
  document.title = `${title} - aicsim`;
  d3.select("#title").text(title);
  d3.select("#launch").property("hidden", summary.launches.length < 2)
      .on("change", () => showLaunch(launches[d3.event.target.value]))
      .selectAll("option").data(launches).join("option").attr("value", (_, i) => i)
      .text(({index, summary: {kernel, cycles, begin_us, device, stream}}) =>
          `Launch ${index + 1} of ${summary.launches.length}: ${kernel}, ${micros(cycles)}` +
          ` from ${begin_us.toFixed(2)} µs on device ${device}, stream ${stream}`);
  showFindings(summary.findings);
  if (launches.length === 0) {
    d3.select("#subtitle").text("This page holds no launch.");
    d3.selectAll("section:not(#findings)").property("hidden", true);
    return;
  }
  showLaunch(launches.find((launch) => !launch.summary.completed) ??
             launches[d3.scan(launches, (a, b) => b.summary.cycles - a.summary.cycles)]);
}

main();
