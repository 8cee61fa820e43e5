// The findings, and the instructions that they name.

// Each place is a call stack, innermost first.
function placesOf(finding) {
  const places = [];
  for (const at of finding.locations) {
    if (at.depth) places.at(-1).push(at);
    else places.push([at]);
  }
  return places;
}

const isAt = ({stack}, place) =>
    stack.length === place.length && stack.every((at, i) => at.file === place[i].file && at.line === place[i].line);

const findingsOf = (launch, operation) => DATA.summary.findings.filter((finding) =>
    finding.launch === launch.index && placesOf(finding).some((place) => isAt(operation, place)));

// `open` shows a finding's launch.
function showFindings(findings, open) {
  d3.select("#findings").property("hidden", findings.length === 0);
  const body = bodyOf("findings");
  for (const finding of findings) {
    const card = body.append("div").attr("class", "card");
    const side = card.append("div");
    side.append("b").classed("bad", finding.severity === "error").text(finding.severity);
    addNote(side, spaced(finding.kind));
    const text = card.append("div");
    text.append("p").text(finding.message);
    const where = text.append("p").attr("class", "where").text([
      finding.kernel && `in kernel ${finding.kernel}`,
      finding.launch !== null && DATA.launch_count > 1 && `launch ${whole(finding.launch + 1)}`,
      finding.core && `${finding.count > 1 ? "first " : ""}on ${finding.core}`,
      finding.count > 1 && `${whole(finding.count)} times`,
    ].filter(Boolean).join(", "));
    if (DATA.launches.some(({index}) => index === finding.launch)) {
      where.append("a").attr("href", "#timeline").text("Show in the timeline").on("click", () => open(finding));
    }
    for (const [at, ...callers] of placesOf(finding)) {
      text.append("p").call(addPlace, at).append("span").text(` ${at.label}`);
      addCallStack(text.append("div").attr("class", "callers"), callers, "called from ");
    }
    if (finding.hint) addNote(text, `Hint: ${finding.hint}`);
  }
}
