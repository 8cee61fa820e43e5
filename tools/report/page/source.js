// The kernel's source, with each line's cycles beside it.
let sourceLaunch;

// By line. What the line of a library or a helper takes also counts at the line that called it.
function timesIn(file, lines) {
  const times = new Map();
  for (const entry of lines) {
    for (const at of [entry, entry.caller].filter((place) => place?.file === file)) {
      const sums = times.get(at.line) ?? {line: at.line};
      for (const key of ["critical_cycles", "busy_cycles", "waiting_cycles", "lost_cycles"]) sums[key] = (sums[key] ?? 0) + entry[key];
      times.set(at.line, sums);
    }
  }
  return times;
}

function showSourceFile(file) {
  d3.select("#file").property("value", file);
  const {explanation, cycles} = sourceLaunch.summary;
  const times = timesIn(file, explanation?.lines ?? []);
  const body = bodyOf("source");
  const text = RUN.sources[file];
  if (typeof text !== "string") addNote(body, "The file could not be read when the report was written.");
  const rows = typeof text === "string" ?
      text.split(/\r?\n/).map((code, i) => ({code, line: i + 1, ...times.get(i + 1)})) :
      [...times.values()].sort((a, b) => a.line - b.line);
  const cycleColumn = (title) =>
      ({title, class: "number", text: (row) => row[`${title}_cycles`] >= 0.5 ? whole(row[`${title}_cycles`]) : ""});
  return addTable(body, rows, [
    {title: "critical", class: "number", fill: (cell, row) => {
      const share = row.critical_cycles / cycles;
      if (share >= 0.0005) cell.text(percent(share)).style("background", tinted("#f97316", 0.05 + 0.75 * Math.sqrt(share)));
    }},
    cycleColumn("busy"), cycleColumn("waiting"), {...cycleColumn("lost"), class: "number bad"},
    {class: "number dim", text: (row) => row.line},
    {class: "code", text: (row) => row.code},
  ]);
}

function showSourceLine({file, line}) {
  const row = showSourceFile(file).filter((candidate) => candidate.line === line).classed("shown", true).node();
  const body = d3.select("#source .body").node();
  if (row) body.scrollTop = row.offsetTop - body.clientHeight / 3;
}

// Opens at the line with the most critical time.
function showSource(launch) {
  sourceLaunch = launch;
  const files = Object.keys(RUN.sources);
  d3.select("#source").property("hidden", files.length === 0);
  if (files.length === 0) return;
  d3.select("#file").on("change", () => showSourceFile(d3.event.target.value))
      .selectAll("option").data(files).join("option").attr("value", (file) => file).text((file) => file);
  const costliest = launch.summary.explanation?.lines.find((at) => at.line > 0);
  showSourceLine(costliest?.caller ?? costliest ?? {file: files[0]});
}
