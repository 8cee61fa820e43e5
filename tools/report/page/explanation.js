// The explanation as summary.json holds it.
const MOST_ROWS = 7;
const IDLE_REASONS = {
  "scalar": "waiting for the scalar unit to reach its next instruction",
  "full queue": "the scalar unit is stalled at a pipe's full queue",
  "barrier": "held by a barrier",
  "other core": "waiting for another core's flag",
  "launch": "its block has not started, or the launch is finishing",
  "no more work": "its last instruction is done",
};

function showChanges(explanation, cycles) {
  const body = bodyOf("changes");
  for (const change of explanation.changes) {
    const card = body.append("div").attr("class", "card");
    const side = card.append("div");
    side.append("b").attr("class", "gain").text(`−${micros(change.gain_cycles)}`);
    addNote(side, `${percent(change.gain_cycles / cycles)} of the time`);
    const text = card.append("div");
    const heading = text.append("p").attr("class", "places");
    heading.append("b").style("margin-right", "10px").text(spaced(change.kind));
    addSome(heading, change.locations, 4, (at) => addPlace(heading, at));
    text.append("p").text(change.advice);
  }
  if (explanation.changes.length === 0) {
    addNote(body.append("div"), "No added buffer, removed barrier or cured penalty would gain 1% of the time.")
        .style("margin-bottom", "8px");
  }
  for (const note of explanation.notes) {
    const card = body.append("div").attr("class", "card");
    addNote(card, "note");
    card.append("p").text(note);
  }
}

const placeColumn = {title: "line", fill: addPlace};
const timeColumns = (cycles) => [
  {title: "cycles", class: "number", text: (row) => whole(row.cycles)},
  {title: "share", class: "number", text: (row) => percent(row.cycles / cycles)},
];

function showCriticalPath(explanation, cycles) {
  const body = bodyOf("path");
  addStack(body, Object.entries(explanation.critical_units).map(([unit, spent]) => ({
    share: spent / cycles, fill: color(unit), label: `${unit} ${percent(spent / cycles)}`,
    tip: `${unit}: ${micros(spent)}, ${percent(spent / cycles)}`,
  })));
  addTable(body, explanation.critical_path, [
    {title: "unit", fill: (cell, part) => addSwatched(cell, part.unit)},
    {title: "what", text: (part) => part.what},
    placeColumn, ...timeColumns(cycles),
  ], MOST_ROWS);
}

function showPipes(explanation, cycles) {
  const mixed = new Set(explanation.pipes.map((pipe) => pipe.core)).size > 1;
  const part = (label, meaning, spent, fill) => ({
    share: spent / cycles, fill, label: `${label} ${percent(spent / cycles)}`,
    tip: `${micros(spent)}, ${percent(spent / cycles)}: ${meaning}`,
  });
  const hatched = (name) =>
      `repeating-linear-gradient(135deg, ${tinted(color(name), 0.45)} 0 3px, ${tinted(color(name), 0.15)} 3px 7px)`;
  addTable(bodyOf("pipes"), explanation.pipes, [
    {title: "pipe", class: "label",
     fill: (cell, pipe) => addSwatched(cell, pipe.pipe, mixed ? `${pipe.core} core: ${pipe.pipe}` : pipe.pipe)},
    {title: "busy", class: "number", text: (pipe) => percent(pipe.busy_cycles / cycles)},
    {class: "grow", fill: (cell, pipe) => addStack(cell, [
      part("busy", "busy", pipe.busy_cycles, color(pipe.pipe)),
      ...Object.entries(pipe.idle_cycles).map(([reason, spent]) =>
          ({...part(reason, IDLE_REASONS[reason] ?? `waiting for ${reason}`, spent, hatched(reason)), faint: true})),
    ])},
  ]);
}

function showLosses(explanation, cycles) {
  const body = bodyOf("losses");
  const losses = explanation.losses.filter((loss) => loss.cycles >= 0.5);
  if (losses.length === 0) return addNote(body, "No instruction paid a penalty.");
  addTable(body, losses, [{title: "to", text: (loss) => spaced(loss.kind)}, placeColumn, ...timeColumns(cycles)],
           MOST_ROWS);
  if (d3.sum(losses, (loss) => loss.cycles) > cycles) {
    addNote(body, "The shares add up to more than 100% because pipes lose time side by side.");
  }
}

function showVectorLoops(explanation, cycles) {
  const loops = explanation.vector_loops;
  d3.select("#loops").property("hidden", loops.length === 0);
  const perTurn = (key) => (loop) => loop.turns > 0 ? (loop[key] / loop.turns).toFixed(1) : "";
  addTable(bodyOf("loops"), loops, [
    placeColumn, ...timeColumns(cycles),
    {title: "an iteration", class: "number", text: perTurn("cycles")},
    {title: "ports allow", class: "number", text: perTurn("least_cycles")},
    {title: "bound", class: "label", text: (loop) => spaced(loop.bound)},
    {title: "advice", text: (loop) => loop.advice},
  ], MOST_ROWS);
}

function showExplanation({explanation, cycles}) {
  const views = {changes: showChanges, path: showCriticalPath, pipes: showPipes, losses: showLosses,
                 loops: showVectorLoops};
  for (const [section, show] of Object.entries(views)) {
    d3.select(`#${section}`).property("hidden", !explanation);
    if (explanation) show(explanation, cycles);
  }
}
