// The header, and the choice of launch.
const timeline = new Timeline();

function showTiles(launch) {
  const {check, findings} = DATA.summary;
  const errors = findings.filter((finding) => finding.severity === "error").length;
  const time = launch.time_is_estimate ? "time, estimated" : "time";
  const tiles = [
    [launch.completed ? time : "stopped by a fault at", micros(launch.cycles), !launch.completed],
    ["cycles", whole(launch.cycles)],
    launch.bottleneck && ["bottleneck", launch.bottleneck],
    launch.completed && ["GM traffic", withUnit(launch.gm_gb_per_s * 1e9, "B/s")],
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
  const title = DATA.summary.title || summary.kernel;
  document.title = `${title} - aicsim`;
  d3.select("#title").text(title);
  d3.select("#launch").property("value", DATA.launches.indexOf(launch));
  d3.selectAll("#launches tbody tr").classed("shown", (row) => row === launch);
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

function showFinding(finding) {
  showLaunch(DATA.launches.find(({index}) => index === finding.launch));
  timeline.showFinding(finding);
  if (finding.locations.length > 0) showSourceLine(finding.locations[0]);
}

function showLaunchList(launches) {
  d3.select("#launch").property("hidden", launches.length < 2 && DATA.launch_count < 2)
      .on("change", () => showLaunch(launches[d3.event.target.value]))
      .selectAll("option").data(launches).join("option").attr("value", (_, i) => i)
      .text(({index, count, summary: {kernel, cycles, begin_us, device, stream}}) =>
          `Launch ${whole(index + 1)} of ${whole(DATA.launch_count)}: ${kernel}, ${micros(cycles)}` +
          (count > 1 ? `, the longest of ${whole(count)} like it` :
                       ` from ${begin_us.toFixed(2)} µs on device ${device}, stream ${stream}`));

  const held = d3.sum(launches, ({count}) => count);
  d3.select("#launches").property("hidden", launches.length === DATA.launch_count);
  const body = bodyOf("launches");
  const timeColumn = (title, cycles) => ({title, class: "number", text: (launch) => micros(cycles(launch))});
  addTable(body, [...launches].sort((a, b) => b.total - a.total), [
    {title: "kernel", fill: (cell, launch) => cell.append("a").attr("href", "#launches").text(launch.summary.kernel)
        .on("click", () => showLaunch(launch))},
    {title: "launches", class: "number", text: ({count}) => whole(count)},
    timeColumn("in all", ({total}) => total), timeColumn("shortest", ({shortest}) => shortest),
    timeColumn("mean", ({total, count}) => total / count), timeColumn("longest", ({summary}) => summary.cycles),
    {title: "shown", class: "number", text: ({index}) => `launch ${whole(index + 1)}`},
  ]);
  if (held < DATA.launch_count) {
    addNote(body, `These are ${whole(held)} of ${whole(DATA.launch_count)} launches: ` +
                  `${DATA.limit || "those that --window covers"}. summary.json has all of them.`);
  }
}

function main() {
  const {summary, launches} = DATA;
  launches.forEach((launch, i) => { launch.summary = summary.launches[i]; });
  launches.sort((a, b) => a.index - b.index);
  followTheme(() => timeline.invalidate());
  showLaunchList(launches);
  showFindings(summary.findings, showFinding);
  if (launches.length === 0) {
    d3.select("#subtitle").text("This page holds no launch.");
    d3.selectAll("section:not(#findings)").property("hidden", true);
    return;
  }
  const errorIn = (launch) => {
    const errors = summary.findings.filter((finding) => finding.severity === "error" && finding.launch === launch.index);
    return errors.find(({kind}) => kind === "deadlock") ?? errors[0];
  };
  const stopped = launches.find((launch) => !launch.summary.completed);
  const faulty = stopped ?? launches.find(errorIn);
  if (faulty && errorIn(faulty)) showFinding(errorIn(faulty));
  else showLaunch(faulty ?? launches[d3.scan(launches, (a, b) => b.total - a.total)]);
}

main();
