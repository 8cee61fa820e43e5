// The zoomable canvas of lanes, and the panel for the selected bar.
const GUTTER = 255;
const ALL_CORES = -1;
const MOST_LINKS_SHOWN = 8;

class Timeline {
  constructor() {
    this.canvas = d3.select("#lanes");
    this.context = this.canvas.node().getContext("2d");
    this.strips = document.createElement("canvas");
    this.zoom = d3.zoom()
        .filter(() => !d3.event.button && d3.mouse(this.canvas.node())[0] >= GUTTER)
        .on("zoom", () => this.invalidate());
    this.canvas.call(this.zoom)
        .on("click", () => this.select(this.rowAtPointer()))
        .on("mousemove", () => showTooltip(this.describe(this.rowAtPointer()).join("\n")))
        .on("mouseleave", () => showTooltip(""));
    d3.select("#zoom-in").on("click", () => this.canvas.call(this.zoom.scaleBy, 2));
    d3.select("#zoom-out").on("click", () => this.canvas.call(this.zoom.scaleBy, 0.5));
    d3.select("#zoom-fit").on("click", () => this.showTime(0, this.cycles));
    d3.select("#group").on("change", () => this.showGroup(+d3.event.target.value));
    addEventListener("resize", () => this.slices && this.showGroup(this.group));
  }

  show(launch) {
    this.slices = launch.indexed ??= new Slices(launch.slices);
    this.cycles = Math.max(launch.summary.cycles, 1, ...this.slices.lanes.map((lane) => lane.ends.at(-1)));
    this.launchBegin = launch.figures.begin;
    this.coreNames = new Map(launch.figures.cores.map((core) => [core.id, core.name]));
    this.groups = [...new Set(this.slices.lanes.map((lane) => this.groupOf(lane)))];
    d3.select("#group").selectAll("option").data([ALL_CORES, ...this.groups]).join("option")
        .attr("value", (group) => group)
        .text((group) => group === ALL_CORES ? "All cores" :
            `Core ${group}${group === launch.last_group ? " (ends last)" : ""}`);
    d3.select("#holds").classed("bad", launch.left_out > 0).text(launch.left_out === 0 ?
        `all ${whole(this.slices.count)} bars` :
        `${whole(this.slices.count)} of ${whole(this.slices.count + launch.left_out)} bars: ` +
        `${launch.holds}. Choose with --cores and --window.`);
    this.select(undefined);
    this.showGroup(this.groups.includes(launch.last_group) ? launch.last_group : this.groups[0] ?? ALL_CORES);
    if (this.lanes.length === 0) return;
    this.showTime(d3.min(this.lanes, (lane) => lane.begins[0]), d3.max(this.lanes, (lane) => lane.ends.at(-1)));
  }

  groupOf(lane) { return Math.floor(lane.core / CORES_PER_GROUP); }

  showGroup(group) {
    const shown = this.width && this.scale().domain();
    this.group = group;
    d3.select("#group").property("value", group);
    this.lanes = this.slices.lanes.filter((lane) => group === ALL_CORES || this.groupOf(lane) === group);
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
    if (shown) this.showTime(...shown);
  }

  showTime(begin, end) {
    const x = this.wholeScale();
    const margin = (end - begin) * 0.005;
    const [from, to] = [Math.max(0, begin - margin), Math.min(this.cycles, end + margin + 1)];
    const k = to > from ? this.cycles / (to - from) : 1;
    this.canvas.call(this.zoom.transform,
                     d3.zoomIdentity.translate(GUTTER, 0).scale(k).translate(-x(to > from ? from : 0), 0));
  }

  wholeScale() { return d3.scaleLinear([0, this.cycles], [GUTTER, this.width]); }
  scale() { return d3.zoomTransform(this.canvas.node()).rescaleX(this.wholeScale()); }

  invalidate() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      this.draw();
    });
  }

  draw() {
    const context = this.context;
    const x = this.scale();
    const [from, to] = x.domain();
    const axis = d3.scaleLinear([from, to].map((time) => (this.launchBegin + time) / RUN.clock_mhz), x.range());
    const tickText = axis.tickFormat();
    d3.select("#axis").selectAll("g.axis").data([0]).join("g").attr("class", "axis")
        .attr("transform", "translate(0,21)")
        .call(d3.axisTop(axis).tickValues(axis.ticks().filter((tick) => axis(tick) < this.width - 24))
                  .tickSizeOuter(0).tickFormat((tick) => `${tickText(tick)} µs`));

    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, this.width, this.height);
    context.font = "11px system-ui, sans-serif";
    context.textBaseline = "middle";
    context.fillStyle = RULE;
    for (const tick of axis.ticks()) context.fillRect(Math.round(axis(tick)), 0, 1, this.height);

    const roomForBars = Math.min((this.width - GUTTER) / 3, 12000 / this.lanes.length);
    const crowded = [];
    for (const lane of this.lanes) {
      const first = lane.firstEndingAfter(from);
      const last = Math.min(lane.firstEndingAfter(to), lane.rows.length - 1);
      if (last - first > roomForBars) crowded.push(lane);
      else for (let i = first; i <= last; i++) this.drawBar(lane, i, x);
    }
    this.drawStrips(crowded, x);
    this.drawLinks(x);
    this.drawLabels();
  }

  // Inside a lane: the bar, and under it the mark of the critical path.
  box(lane) {
    const mark = this.laneHeight >= 12 ? 4 : 1;
    const gap = this.laneHeight >= 12 ? 3 : 0;
    return {top: this.tops.get(lane) + gap, height: this.laneHeight - mark - gap, mark};
  }

  span(row, x) {
    const left = Math.max(x(this.slices.begin(row)), -10);
    return [left, Math.min(x(this.slices.end(row)), this.width + 10) - left];
  }

  drawBar(lane, i, x) {
    const {context, slices} = this;
    const row = lane.rows[i];
    const {top, height, mark} = this.box(lane);
    const [left, full] = this.span(row, x);
    const width = Math.max(full > 3 ? full - 1 : full, 0.6);
    const waited = slices.cycles(row, FIELD.waited);
    if (waited > 0 && height >= 8) {
      const source = slices.follow(row, FIELD.waitedFor);
      const since = Math.max(x(slices.begin(row) - waited), 0);
      context.fillStyle = source === undefined ? DIM : color(slices.lane(source).pipe);
      context.fillRect(since, top + height / 2, Math.min(left, this.width) - since, 1);
    }
    context.fillStyle = color(lane.pipe);
    context.fillRect(left, top, width, height);
    const lost = slices.get(row, FIELD.lost) / slices.get(row, FIELD.cycles);
    if (lost > 0 && height >= 8) {
      context.fillStyle = LOST;
      context.fillRect(left + width * (1 - lost), top, width * lost, 3);
    }
    context.fillStyle = INK;
    const critical = lane.critical[i + 1] - lane.critical[i];
    if (critical > 0) {
      const length = Math.min(x(lane.begins[i] + critical) - left, full);
      context.fillRect(left, top + height, Math.max(length, 0.6), mark);
    }
    const textLeft = Math.max(left, GUTTER) + 3;
    const name = slices.name(row);
    if (height >= 12 && left + width - textLeft > 6.6 * name.length) {
      context.fillText(name, textLeft, top + height / 2 + 1);
    }
  }

  // Where bars are too many to draw, each pixel is shaded by how much of it they cover.
  drawStrips(lanes, x) {
    if (lanes.length === 0) return;
    const pixels = Math.floor(this.width - GUTTER);
    const times = Float64Array.from({length: pixels + 1}, (_, pixel) => x.invert(GUTTER + pixel));
    const image = new ImageData(pixels, 2 * lanes.length);
    const paint = (lane, sums, line, {r, g, b}) => {
      let i = lane.firstEndingAfter(times[0]);
      let before = lane.covered(sums, i, times[0]);
      for (let pixel = 0, at = 4 * line * pixels; pixel < pixels; pixel++, at += 4) {
        const time = times[pixel + 1];
        while (i < lane.ends.length && lane.ends[i] <= time) i++;
        const covered = lane.covered(sums, i, time);
        image.data[at] = r;
        image.data[at + 1] = g;
        image.data[at + 2] = b;
        image.data[at + 3] = covered > before ? 40 + 215 * (covered - before) / (time - times[pixel]) : 0;
        before = covered;
      }
    };
    lanes.forEach((lane, i) => {
      paint(lane, lane.busy, 2 * i, d3.rgb(color(lane.pipe)));
      if (lane.critical.at(-1) > 0) paint(lane, lane.critical, 2 * i + 1, d3.rgb(INK));
    });
    Object.assign(this.strips, {width: image.width, height: image.height});
    this.strips.getContext("2d").putImageData(image, 0, 0);
    this.context.imageSmoothingEnabled = false;
    lanes.forEach((lane, i) => {
      const {top, height, mark} = this.box(lane);
      this.context.drawImage(this.strips, 0, 2 * i, pixels, 1, GUTTER, top, pixels, height);
      this.context.drawImage(this.strips, 0, 2 * i + 1, pixels, 1, GUTTER, top + height, pixels, mark);
    });
  }

  drawLinks(x) {
    const {context, slices, selected} = this;
    const isShown = (row) => this.tops.has(slices.lane(row));
    if (selected === undefined || !isShown(selected)) return;
    const middle = (row) => this.tops.get(slices.lane(row)) + this.laneHeight / 2;
    const arrow = (from, to) => {
      const [x0, y0, x1, y1] = [x(slices.end(from)), middle(from), x(slices.begin(to)), middle(to)];
      context.beginPath();
      context.moveTo(x0, y0);
      context.bezierCurveTo(x0 + 24, y0, x1 - 30, y1, x1 - 6, y1);
      context.stroke();
      context.fill(new Path2D(`M${x1},${y1} l-7,-4 v8 z`));
    };
    context.strokeStyle = context.fillStyle = INK;
    context.lineWidth = 1.5;
    for (const source of this.sources.filter(isShown)) arrow(source, selected);
    for (const dependent of this.dependents.filter(isShown)) arrow(selected, dependent);
    const {top, height} = this.box(slices.lane(selected));
    const [left, width] = this.span(selected, x);
    context.strokeRect(left, top, Math.max(width, 1), height);
  }

  drawLabels() {
    const context = this.context;
    context.clearRect(0, 0, GUTTER, this.height);
    const roomy = this.laneHeight >= 12;
    this.lanes.forEach((lane, i) => {
      const top = this.tops.get(lane);
      if (i === 0 || lane.core !== this.lanes[i - 1].core) {
        context.fillStyle = RULE;
        context.fillRect(0, top, this.width, 1);
        context.fillStyle = DIM;
        context.fillText(this.coreNames.get(lane.core), 0, top + Math.max(this.laneHeight / 2, 7));
      }
      context.fillStyle = color(lane.pipe);
      context.fillRect(GUTTER - 12, top + (roomy ? this.laneHeight / 2 - 4 : 0), 8, Math.min(8, this.laneHeight));
      if (!roomy) return;
      context.fillStyle = INK;
      context.fillText(lane.pipe, 104, top + this.laneHeight / 2);
      context.fillStyle = DIM;
      context.fillText(PIPE_JOBS[lane.pipe], 146, top + this.laneHeight / 2);
    });
  }

  // The bar under the pointer, or one within a few pixels of it.
  rowAtPointer() {
    const [left, y] = d3.mouse(this.canvas.node());
    const lane = this.lanes.findLast((candidate) => this.tops.get(candidate) <= y);
    if (!lane || left < GUTTER) return undefined;
    const x = this.scale();
    const i = lane.firstEndingAfter(x.invert(left));
    const distance = (at) => Math.max(x(lane.begins[at]) - left, left - x(lane.ends[at]));
    const near = [i, i - 1].filter((at) => distance(at) <= 3);
    return lane.rows[near.sort((a, b) => distance(a) - distance(b))[0]];
  }

  describe(row) {
    if (row === undefined) return [];
    const slices = this.slices;
    const lane = slices.lane(row);
    const operation = slices.operation(row);
    const lines = [
      `${slices.name(row)}  ${slices.has(row, SCALAR_CODE) ? `before ${operation.name}` : operation.detail}`,
      `${lane.pipe} (${PIPE_JOBS[lane.pipe]}) of ${this.coreNames.get(lane.core)}`,
      `${whole(slices.cycles(row, FIELD.cycles))} cycles from ${micros(this.launchBegin + slices.begin(row))}` +
          (slices.has(row, CRITICAL) ? ", on the critical path" : ""),
    ];
    const lost = slices.cycles(row, FIELD.lost);
    if (lost >= 0.5) lines.push(`lost ${whole(lost)} to ${spaced(RUN.penalties[slices.get(row, FIELD.penalty)])}`);
    const waited = slices.cycles(row, FIELD.waited);
    if (waited >= 0.5) {
      const wait = RUN.operations[slices.get(row, FIELD.wait)];
      lines.push(`first waited ${whole(waited)} cycles at ` +
          (wait.is_work ? "the unit flag" : `${wait.name} ${wait.detail} ${placeText(wait.stack[0])}`));
    }
    return lines;
  }

  select(row) {
    const slices = this.slices;
    this.selected = row;
    this.invalidate();
    const panel = d3.select("#selected");
    panel.selectAll("*").remove();
    if (row === undefined) return;
    this.sources = slices.sources(row);
    this.dependents = slices.dependents(row).slice(0, MOST_LINKS_SHOWN);

    const column = (title) => panel.append("div").call((div) => div.append("b").text(title));
    const [title, ...facts] = this.describe(row);
    column(title).selectAll("p").data(facts).join("p").text((fact) => fact);
    const stack = column("Source");
    for (const at of slices.operation(row).stack) {
      stack.append("p").call(addPlace, at).append("span").attr("class", "dim").text(` ${at.function}`);
    }
    for (const [heading, rows] of [["Follows", this.sources], ["Is followed by", this.dependents]]) {
      if (rows.length === 0) continue;
      column(heading).selectAll("p").data(rows).join("p").append("a").attr("href", "#timeline")
          .text((other) => `${slices.name(other)} ${placeText(slices.operation(other).stack[0])}`)
          .on("click", (other) => this.reveal(other));
    }
  }

  reveal(row) {
    d3.event.preventDefault();
    const lane = this.slices.lane(row);
    if (!this.tops.has(lane)) this.showGroup(this.groupOf(lane));
    this.canvas.call(this.zoom.translateTo, this.wholeScale()(this.slices.begin(row)), 0);
    this.select(row);
  }
}
