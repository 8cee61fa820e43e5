// Draws a timeline's lanes on its canvas.
const GUTTER = 255;
const MOST_ARROWS = 200;
const LEAST_HEIGHT_FOR_MARKS = 8;
const TICK_SPACING = 110;

class LanePainter {
  constructor(timeline) {
    this.timeline = timeline;
    this.context = timeline.canvas.node().getContext("2d");
    this.strips = document.createElement("canvas");
  }

  draw() {
    const {context, timeline} = this;
    const {lanes, width, height, slices} = timeline;
    const x = timeline.scale();
    const [from, to] = x.domain();
    const axis = d3.scaleLinear([from, to].map((time) => (timeline.launchBegin + time) / RUN.clock_mhz), x.range());
    const tickCount = Math.min(10, (width - GUTTER) / TICK_SPACING);
    const ticks = axis.ticks(tickCount);
    const tickText = axis.tickFormat(tickCount);
    d3.select("#axis").selectAll("g.axis").data([0]).join("g").attr("class", "axis")
        .attr("transform", "translate(0,21)")
        .call(d3.axisTop(axis).tickValues(ticks.filter((tick) => axis(tick) < width - 24))
                  .tickSizeOuter(0).tickFormat((tick) => `${tickText(tick)} µs`));

    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width, height);
    context.font = "11px system-ui, sans-serif";
    context.textBaseline = "middle";
    context.fillStyle = theme.rule;
    for (const tick of ticks) context.fillRect(Math.round(axis(tick)), 0, 1, height);

    const roomForBars = Math.min((width - GUTTER) / 3, 12000 / lanes.length);
    const crowded = [];
    for (const lane of lanes) {
      const first = lane.firstEndingAfter(from);
      const last = Math.min(lane.firstEndingAfter(to), lane.rows.length - 1);
      if (last - first > roomForBars) crowded.push(lane);
      else for (let i = first; i <= last; i++) this.drawBar(lane, i, x);
    }
    this.drawStrips(crowded, x);
    d3.select("#undrawn").text(
        timeline.laneHeight < LEAST_HEIGHT_FOR_MARKS ? "Choose one core to see its waits and lost cycles." :
        crowded.length > 0 ? "Crowded lanes are shaded by how busy they are. Zoom in to see their bars and waits." : "");
    this.drawLinks(x);
    for (const row of slices.openWaits.filter((open) => timeline.shows(open))) this.drawOpenWait(row, x);
    this.drawLabels();
  }

  // Inside a lane: the bar, and under it the mark of the critical path.
  box(lane) {
    const {laneHeight, tops} = this.timeline;
    const mark = laneHeight >= 12 ? 4 : 1;
    const gap = laneHeight >= 12 ? 3 : 0;
    return {top: tops.get(lane) + gap, height: laneHeight - mark - gap, mark};
  }

  span(row, x) {
    const {slices, width} = this.timeline;
    const left = Math.max(x(slices.begin(row)), -10);
    return [left, Math.min(x(slices.end(row)), width + 10) - left];
  }

  drawGap(row, y, x) {
    const {slices, width} = this.timeline;
    let end = slices.begin(row);
    for (const wait of slices.waits(row).reverse()) {
      const [left, right] = [Math.max(x(end - wait.cycles), 0), Math.min(x(end), width)];
      this.context.fillStyle = color(wait.reason);
      if (right > left) this.context.fillRect(left, y, right - left, 1);
      end -= wait.cycles;
    }
  }

  drawName(row, left, width, fill) {
    const {slices} = this.timeline;
    const {top, height} = this.box(slices.lane(row));
    const textLeft = Math.max(left, GUTTER) + 3;
    const name = slices.name(row);
    this.context.fillStyle = fill;
    if (height >= 12 && left + width - textLeft > 6.6 * name.length) {
      this.context.fillText(name, textLeft, top + height / 2 + 1);
    }
  }

  drawBar(lane, i, x) {
    const {context, timeline} = this;
    const {slices} = timeline;
    const row = lane.rows[i];
    const {top, height, mark} = this.box(lane);
    const [left, full] = this.span(row, x);
    const width = Math.max(full > 3 ? full - 1 : full, 0.6);
    const hasMarks = timeline.laneHeight >= LEAST_HEIGHT_FOR_MARKS;
    if (hasMarks && left - x(lane.ends[i - 1] ?? 0) >= 1) this.drawGap(row, Math.floor(top + height / 2), x);
    if (slices.kind(row) === OPEN_WAIT) return;
    context.fillStyle = color(lane.pipe);
    context.fillRect(left, top, width, height);
    const lost = slices.get(row, FIELD.lost) / slices.get(row, FIELD.cycles);
    if (lost > 0 && hasMarks) {
      context.fillStyle = theme.lost;
      context.fillRect(left + width * (1 - lost), top, width * lost, 3);
    }
    const critical = lane.critical[i + 1] - lane.critical[i];
    if (critical > 0) {
      const length = Math.min(x(lane.begins[i] + critical) - left, full);
      context.fillStyle = theme.ink;
      context.fillRect(left, top + height, Math.max(length, 0.6), mark);
    }
    if (timeline.findingsAt(row).length > 0) this.outline(row, x, theme.lost);
    this.drawName(row, left, width, theme["on-bar"]);
  }

  outline(row, x, stroke, dashes = []) {
    const {top, height} = this.box(this.timeline.slices.lane(row));
    const [left, width] = this.span(row, x);
    Object.assign(this.context, {strokeStyle: stroke, lineWidth: 2});
    this.context.setLineDash(dashes);
    this.context.strokeRect(left, top, Math.max(width, 1), height);
  }

  drawOpenWait(row, x) {
    this.outline(row, x, theme.lost, [5, 3]);
    this.drawName(row, ...this.span(row, x), theme.lost);
  }

  // Where bars are too many to draw, each pixel is shaded by how much of it they cover.
  drawStrips(lanes, x) {
    if (lanes.length === 0) return;
    const pixels = Math.floor(this.timeline.width - GUTTER);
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
      if (lane.critical.at(-1) > 0) paint(lane, lane.critical, 2 * i + 1, d3.rgb(theme.ink));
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

  // An end in a lane that is not shown lies on the canvas's edge.
  drawLinks(x) {
    const {context, timeline} = this;
    const {slices, selected, links, tops} = timeline;
    if (selected === undefined || !timeline.shows(selected)) return;
    const middle = (row) => timeline.shows(row) ? tops.get(slices.lane(row)) + timeline.laneHeight / 2 :
        slices.lane(row).group < timeline.group ? 0 : timeline.height;
    Object.assign(context, {strokeStyle: theme.ink, fillStyle: theme.ink, lineWidth: 1.5});
    for (const {from, to, waited} of links.slice(0, MOST_ARROWS)) {
      const [x0, y0, x1, y1] = [x(slices.end(from)), middle(from), x(slices.begin(to)), middle(to)];
      context.setLineDash(waited ? [] : [3, 3]);
      context.beginPath();
      context.moveTo(x0, y0);
      context.bezierCurveTo(x0 + 24, y0, x1 - 30, y1, x1 - 6, y1);
      context.stroke();
      context.fill(new Path2D(`M${x1},${y1} l-7,-4 v8 z`));
    }
    this.outline(selected, x, theme.ink);
  }

  drawLabels() {
    const {context} = this;
    const {lanes, laneHeight, tops, width, height, coreNames} = this.timeline;
    context.clearRect(0, 0, GUTTER, height);
    const roomy = laneHeight >= 12;
    lanes.forEach((lane, i) => {
      const top = tops.get(lane);
      if (i === 0 || lane.core !== lanes[i - 1].core) {
        context.fillStyle = theme.rule;
        context.fillRect(0, top, width, 1);
        context.fillStyle = theme.dim;
        context.fillText(coreNames.get(lane.core), 0, top + Math.max(laneHeight / 2, 7));
      }
      context.fillStyle = color(lane.pipe);
      context.fillRect(GUTTER - 12, top + (roomy ? laneHeight / 2 - 4 : 0), 8, Math.min(8, laneHeight));
      if (!roomy) return;
      context.fillStyle = theme.ink;
      context.fillText(lane.pipe, 104, top + laneHeight / 2);
      context.fillStyle = theme.dim;
      context.fillText(PIPE_JOBS[lane.pipe], 146, top + laneHeight / 2);
    });
  }
}
