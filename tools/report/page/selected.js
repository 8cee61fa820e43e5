// A bar in words: its tooltip, its links to other bars, and the panel under the timeline.
const MOST_FOLLOWERS = 8;

// The arrows of a bar, beginning with that of its longest wait.
function linksOf(slices, row) {
  const awaited = slices.waits(row).sort((a, b) => b.cycles - a.cycles).map(({until}) => until);
  const sources = [...new Set([...awaited, ...slices.dataSources(row)])]
      .map((id) => ({from: slices.rowOf(id), to: row, waited: awaited.includes(id)}));
  const {waited, data} = slices.dependents(row);
  return [...sources.filter(({from}) => from !== undefined),
          ...waited.map((to) => ({from: row, to, waited: true})),
          ...data.map((to) => ({from: row, to, waited: false}))];
}

// What comes before the line of the wait.
function waitText({reason, cycles, at}, pipe) {
  const call = at && `${at.name} ${at.detail}`.trim();
  const why = {
    "launch": () => "before its block started",
    "no more work": () => pipe === "scalar" ? "until the pipes had finished" : "with no more work in its block",
    "full queue": () => `while the scalar unit waited for room in the ${at.pipe} queue, at ${at.name}`,
    "barrier": () => `for the barrier ${call}`,
    "other core": () => `for another core, at ${call}`,
    "scalar": () => at ? `for the scalar unit, longest at ${at.name}` :
        pipe === "scalar" ? "in code too short for a bar" : "for the scalar unit to issue it",
  }[reason] ?? (() => !at ? `while the scalar unit waited for ${reason}` :
      `for ${reason}, at ${at.is_work ? "the unit flag" : call}`);
  if (cycles < 0.5 && reason === "other core") return `Did not have to wait for another core, at ${call}`;
  return `${whole(cycles)} cycles ${why()}`;
}

const listedWaits = (slices, row) =>
    slices.waits(row).filter(({cycles, reason}) => cycles >= 0.5 || reason === "other core");

function factsOf(timeline, row) {
  const {slices} = timeline;
  const lane = slices.lane(row);
  const operation = slices.operation(row);
  const kind = slices.kind(row);
  const since = micros(timeline.launchBegin + slices.begin(row));
  const lines = [
    kind === OPEN_WAIT ? `${operation.name} ${operation.detail}: waits for ever` :
        `${slices.name(row)}  ${kind === SCALAR_CODE ? `before ${operation.name}` : operation.detail}`,
    `${lane.pipe} (${PIPE_JOBS[lane.pipe]}) of ${timeline.coreNames.get(lane.core)}`,
    kind === OPEN_WAIT ? `has waited since ${since}` : kind === BLOCK_END ? `at ${since}` :
        `${whole(slices.cycles(row, FIELD.cycles))} cycles from ${since}` +
            (slices.get(row, FIELD.critical) ? ", on the critical path" : ""),
  ];
  const lost = slices.cycles(row, FIELD.lost);
  if (lost >= 0.5) lines.push(`lost ${whole(lost)} to ${spaced(RUN.penalties[slices.get(row, FIELD.penalty)])}`);
  return [...lines, ...timeline.findingsAt(row).map((finding) => `its line has a finding: ${spaced(finding.kind)}`)];
}

function tipAfterLastBar({slices, launch}, lane) {
  if (launch.left_out > 0) return "The page holds no later bar of this pipe.";
  if (launch.summary.completed) return "Idle: its last instruction is done.";
  const stuck = slices.openWaits.map((row) => slices.lane(row)).filter(({core}) => core === lane.core);
  if (stuck.length === 0) return "Idle until the launch stopped.";
  return `Gets no further: the core hangs in ${stuck.map(({pipe}) => pipe).join(", ")}.`;
}

function tipOf(timeline, {lane, row, inGap, isBeforeWindow}) {
  if (!lane) return "";
  if (isBeforeWindow) return "The page holds no earlier bar of this pipe.";
  const {slices} = timeline;
  if (row === undefined) return tipAfterLastBar(timeline, lane);
  const waits = listedWaits(slices, row).map((wait) => `${waitText(wait, lane.pipe)} ${placeText(wait.at?.place)}`);
  const opening = inGap ? [`Idle before ${slices.name(row)}:`] :
      [...factsOf(timeline, row), ...waits.length > 0 ? ["It first waited:"] : []];
  return [...opening, ...waits].join("\n");
}

function showSelected(timeline, row) {
  const panel = d3.select("#selected");
  panel.selectAll("*").remove();
  if (row === undefined) return;
  const {slices, links} = timeline;
  const column = (name, title) => panel.append("div").attr("class", name).call((div) => div.append("b").text(title));
  const addBar = (parent, other) => {
    const {core} = slices.lane(other);
    const elsewhere = core === slices.lane(row).core ? "" : ` on ${timeline.coreNames.get(core)}`;
    parent.append("a").attr("href", "#timeline")
        .text(`${slices.name(other)} ${placeText(slices.operation(other).place)}`.trim() + elsewhere)
        .on("click", () => {
          d3.event.preventDefault();
          timeline.reveal(other);
          timeline.canvas.node().focus({preventScroll: true});
        });
  };

  const [title, ...facts] = factsOf(timeline, row);
  column("facts", title).selectAll("p").data(facts).join("p").text((fact) => fact);

  const waits = listedWaits(slices, row);
  const waited = waits.length > 0 && column("waits", "Waited");
  for (const wait of waits) {
    const line = waited.append("p").call(addSwatched, wait.reason, `${waitText(wait, slices.lane(row).pipe)} `);
    addPlace(line, wait.at?.place);
    if (wait.until === undefined) continue;
    const source = slices.rowOf(wait.until);
    line.append("span").text(source === undefined ? ", after an instruction that this page does not hold" : ", after ");
    if (source !== undefined) addBar(line, source);
  }

  const ends = (end, waitedOrNot) => links.filter((link) => link[end] !== row && link.waited === waitedOrNot)
      .map((link) => link[end]);
  for (const [name, heading, rows] of [["sources", "Uses the bytes of", ends("from", false)],
                                       ["waiters", "Is waited for by", ends("to", true)],
                                       ["users", "Its bytes are next used by", ends("to", false)]]) {
    if (rows.length === 0) continue;
    const list = column(name, heading);
    addSome(list, rows, MOST_FOLLOWERS, (other) => addBar(list.append("p"), other));
  }
  if (slices.operation(row).stack.length > 0) addCallStack(column("calls", "Source"), slices.operation(row).stack);
  if (links.length > MOST_ARROWS) addNote(panel, `Only ${MOST_ARROWS} of its ${whole(links.length)} arrows are drawn.`);
}
