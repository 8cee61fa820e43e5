// What the timeline shows, and how the pointer and the keyboard move through it.
const ALL_CORES = -1;
const ROOM_FOR_OPEN_WAITS = 1.25;

class Timeline {
  constructor() {
    this.canvas = d3.select("#lanes");
    this.painter = new LanePainter(this);
    this.zoom = d3.zoom()
        .filter(() => !d3.event.button && d3.mouse(this.canvas.node())[0] >= GUTTER)
        .on("zoom", () => this.invalidate());
    this.canvas.call(this.zoom)
        .on("click", () => {
          this.canvas.node().focus({preventScroll: true});
          this.select(this.atPointer().row);
        })
        .on("mousemove", () => showTooltip(tipOf(this, this.atPointer())))
        .on("mouseleave", () => showTooltip(""))
        .on("keydown", () => this.onKey(d3.event));
    d3.select("#zoom-in").on("click", () => this.zoomBy(2));
    d3.select("#zoom-out").on("click", () => this.zoomBy(0.5));
    d3.select("#zoom-fit").on("click", () => this.showTime(0, this.cycles));
    d3.select("#group").on("change", () => this.showGroup(+d3.event.target.value));
    addEventListener("resize", () => this.slices && this.showGroup(this.group));
  }

  show(launch) {
    const {cycles, completed} = launch.summary;
    this.launch = launch;
    this.slices = launch.indexed ??= new Slices(launch.slices, Math.max(cycles, 1) * ROOM_FOR_OPEN_WAITS);
    this.cycles = Math.max(cycles, 1, ...this.slices.lanes.map((lane) => lane.ends.at(-1)));
    this.launchBegin = launch.figures.begin;
    this.coreNames = new Map(launch.figures.cores.map((core) => [core.id, core.name]));
    this.findings = new Map(RUN.operations.map((operation) => [operation, findingsOf(launch, operation)]));
    this.groups = [...new Set(this.slices.lanes.map((lane) => lane.group))];
    const hanging = new Set(this.slices.openWaits.map((row) => this.slices.lane(row).group));
    const hasFinding = DATA.summary.findings.some((finding) => finding.launch === launch.index && finding.core);
    const remark = (group) => hanging.has(group) ? " (hangs)" :
        group !== launch.first_group ? "" : hasFinding ? " (has a finding)" : completed ? " (ends last)" : "";
    d3.select("#group").selectAll("option").data([ALL_CORES, ...this.groups]).join("option")
        .attr("value", (group) => group)
        .text((group) => group === ALL_CORES ? "All cores" : `Core ${group}${remark(group)}`);
    d3.select("#holds").classed("bad", launch.left_out > 0).text(launch.left_out === 0 ?
        `all ${whole(this.slices.count)} bars` :
        `${whole(this.slices.count)} of ${whole(this.slices.count + launch.left_out)} bars: ` +
        `${launch.holds}. Choose with --cores and --window.`);
    d3.select("#stopped").property("hidden", completed);
    this.select(undefined);
    this.showGroup(this.groups.includes(launch.first_group) ? launch.first_group : this.groups[0] ?? ALL_CORES);
    if (this.lanes.length === 0) return;
    this.showTime(d3.min(this.lanes, (lane) => lane.begins[0]), d3.max(this.lanes, (lane) => lane.ends.at(-1)));
  }

  // Goes to its core, and selects the wait of a deadlock.
  showFinding(finding) {
    const core = this.launch.figures.cores.find(({name}) => name === finding.core);
    const group = core && Math.floor(core.id / CORES_PER_GROUP);
    if (this.groups.includes(group)) this.showGroup(group);
    const open = this.slices.openWaits.filter((row) => this.slices.lane(row).core === core?.id);
    const [first] = placesOf(finding);
    this.select(open.find((row) => first && isAt(this.slices.operation(row), first)));
  }

  findingsAt(row) {
    const {slices} = this;
    if (![INSTRUCTION, OPEN_WAIT].includes(slices.kind(row))) return [];
    // Earlier instructions of a line that hangs did finish.
    const finished = slices.kind(row) === INSTRUCTION && slices.openWaits.length > 0;
    return this.findings.get(slices.operation(row)).filter(({kind}) => !finished || kind !== "deadlock");
  }

  shows(row) { return this.tops.has(this.slices.lane(row)); }

  showGroup(group) {
    const shown = this.width && this.scale().domain();
    this.group = group;
    d3.select("#group").property("value", group);
    this.lanes = this.slices.lanes.filter((lane) => group === ALL_CORES || lane.group === group);
    this.laneHeight = Math.max(4, Math.min(26, Math.floor(640 / this.lanes.length)));
    this.tops = new Map();
    this.height = 0;
    this.lanes.forEach((lane, i) => {
      if (i > 0 && lane.core !== this.lanes[i - 1].core) this.height += this.laneHeight / 2;
      this.tops.set(lane, this.height);
      this.height += this.laneHeight;
    });
    this.width = Math.max(this.canvas.node().clientWidth, GUTTER + 100);
    this.canvas.attr("width", this.width * devicePixelRatio).attr("height", this.height * devicePixelRatio)
        .style("height", `${this.height}px`);
    const extent = [[GUTTER, 0], [this.width, this.height]];
    this.zoom.extent(extent).translateExtent(extent).scaleExtent([1, Math.max(1, this.cycles / 20)]);
    if (shown) this.showTime(...shown, 0);
  }

  showTime(begin, end, margin = (end - begin) * 0.005 + 1) {
    const x = this.wholeScale();
    const [from, to] = [Math.max(0, begin - margin), Math.min(this.cycles, end + margin)];
    const k = to > from ? this.cycles / (to - from) : 1;
    this.canvas.call(this.zoom.transform,
                     d3.zoomIdentity.translate(GUTTER, 0).scale(k).translate(-x(to > from ? from : 0), 0));
  }

  wholeScale() { return d3.scaleLinear([0, this.cycles], [GUTTER, this.width]); }
  scale() { return d3.zoomTransform(this.canvas.node()).rescaleX(this.wholeScale()); }

  invalidate() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      if (this.lanes) this.painter.draw();
    });
  }

  // The bar under the pointer or within a few pixels of it; in a gap, the bar that ends it.
  atPointer() {
    const [left, y] = d3.mouse(this.canvas.node());
    const lane = this.lanes.findLast((candidate) => this.tops.get(candidate) <= y);
    if (!lane || left < GUTTER) return {};
    const x = this.scale();
    const i = lane.firstEndingAfter(x.invert(left));
    const distance = (at) => Math.max(x(lane.begins[at]) - left, left - x(lane.ends[at]));
    const [near] = [i, i - 1].filter((at) => distance(at) <= 3).sort((a, b) => distance(a) - distance(b));
    const row = lane.rows[near ?? i];
    const inGap = near === undefined;
    const isBeforeWindow = inGap && i === 0 && this.launch.left_out > 0 &&
        x.invert(left) < lane.begins[0] - d3.sum(this.slices.waits(row), ({cycles}) => cycles);
    return isBeforeWindow ? {lane, isBeforeWindow} : {lane, row, inGap};
  }

  select(row) {
    this.selected = row;
    this.links = row === undefined ? [] : linksOf(this.slices, row);
    showSelected(this, row);
    this.invalidate();
  }

  reveal(row) {
    if (row === undefined) return;
    const {slices} = this;
    if (!this.shows(row)) this.showGroup(slices.lane(row).group);
    const [from, to] = this.scale().domain();
    if (slices.end(row) < from || slices.begin(row) > to) {
      this.canvas.call(this.zoom.translateTo, this.wholeScale()(slices.begin(row)), 0);
    }
    this.select(row);
  }

  // Around the selected bar, if it is in view.
  zoomBy(factor) {
    const at = this.selected === undefined ? NaN : this.scale()(this.slices.begin(this.selected));
    this.canvas.call(this.zoom.scaleBy, factor, at >= GUTTER && at <= this.width ? [at, 0] : undefined);
  }

  pan(direction) {
    const {k} = d3.zoomTransform(this.canvas.node());
    this.canvas.call(this.zoom.translateBy, -direction * (this.width - GUTTER) / 5 / k, 0);
  }

  stepInLane(direction) {
    const lane = this.slices.lane(this.selected);
    this.reveal(lane.rows[lane.indexOf(this.selected) + direction]);
  }

  // To the bar that runs at the same time, or else the next one.
  stepAcrossLanes(direction) {
    const {slices, selected} = this;
    const isShown = selected !== undefined && this.shows(selected);
    const lane = this.lanes[isShown ? this.lanes.indexOf(slices.lane(selected)) + direction : 0];
    const time = isShown ? slices.begin(selected) : this.scale().domain()[0];
    this.reveal(lane?.rows[Math.min(lane.firstEndingAfter(time), lane.rows.length - 1)]);
  }

  onKey(event) {
    const sideways = (direction) =>
        this.selected === undefined || event.shiftKey ? this.pan(direction) : this.stepInLane(direction);
    const action = {
      "arrowleft": () => sideways(-1), "arrowright": () => sideways(1),
      "arrowup": () => this.stepAcrossLanes(-1), "arrowdown": () => this.stepAcrossLanes(1),
      "a": () => this.pan(-1), "d": () => this.pan(1),
      "w": () => this.zoomBy(2), "+": () => this.zoomBy(2), "=": () => this.zoomBy(2),
      "s": () => this.zoomBy(0.5), "-": () => this.zoomBy(0.5), "0": () => this.showTime(0, this.cycles),
      "enter": () => this.reveal(this.links.find(({to}) => to === this.selected)?.from),
      "escape": () => this.select(undefined),
    }[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}
