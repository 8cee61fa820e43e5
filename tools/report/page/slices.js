// One launch's bars, kept in a flat array and indexed by lane and time. A bar's numbers are its
// FIELDS, and then the WAIT_FIELDS of each wait in the gap before it. A row is where they begin.
const FIELDS = ["lane", "id", "begin", "length", "cycles", "operation", "kind", "critical", "penalty", "lost",
                "data0", "data1", "data2", "waits"];
const WAIT_FIELDS = ["reason", "cycles", "at", "until"];
const FIELD = Object.fromEntries(FIELDS.map((name, offset) => [name, offset]));
const [INSTRUCTION, SCALAR_CODE, OPEN_WAIT, BLOCK_END] = d3.range(4);
const TICKS_PER_CYCLE = 10;

// Running sums let a pixel know how much of it is covered, however many bars it holds.
class Lane {
  constructor(slices, id, rows) {
    this.id = id;
    this.core = Math.floor(id / PIPES.length);
    this.group = Math.floor(this.core / CORES_PER_GROUP);
    this.pipe = PIPES[id % PIPES.length];
    this.rows = rows;
    this.begins = Float64Array.from(rows, (row) => slices.begin(row));
    this.ends = Float64Array.from(rows, (row) => slices.end(row));
    this.busy = new Float64Array(rows.length + 1);
    this.critical = new Float64Array(rows.length + 1);
    // An instruction stays critical until its data arrives, which may be after its bar has ended.
    let criticalUntil = 0;
    rows.forEach((row, i) => {
      const begin = this.begins[i];
      if (slices.get(row, FIELD.critical)) criticalUntil = begin + slices.cycles(row, FIELD.cycles);
      this.busy[i + 1] = this.busy[i] + (slices.kind(row) === OPEN_WAIT ? 0 : this.ends[i] - begin);
      this.critical[i + 1] = this.critical[i] + Math.max(0, Math.min(this.ends[i], criticalUntil) - begin);
    });
  }

  firstEndingAfter(time) { return d3.bisectRight(this.ends, time); }
  indexOf(row) { return d3.bisectLeft(this.rows, row); }

  // The cycles in `sums` up to `time`, which bar `i` is the first to end after.
  covered(sums, i, time) {
    if (i === this.rows.length || time <= this.begins[i]) return sums[i];
    return Math.min(sums[i] + time - this.begins[i], sums[i + 1]);
  }
}

class Slices {
  // An open wait lasts until `end`.
  constructor(numbers, end) {
    this.numbers = numbers;
    this.openEnd = end;
    this.rows = [];
    const rowsByLane = [];
    for (let row = 0; row < numbers.length; row += FIELDS.length + this.get(row, FIELD.waits) * WAIT_FIELDS.length) {
      this.rows.push(row);
      (rowsByLane[this.get(row, FIELD.lane)] ??= []).push(row);
    }
    this.count = d3.sum(this.rows, (row) => this.kind(row) !== BLOCK_END);
    this.openWaits = this.rows.filter((row) => this.kind(row) === OPEN_WAIT);
    this.laneById = rowsByLane.map((rows, id) => new Lane(this, id, rows));
    this.lanes = this.laneById.filter(Boolean);
  }

  get(row, field) { return this.numbers[row + field]; }
  cycles(row, field) { return this.get(row, field) / TICKS_PER_CYCLE; }
  kind(row) { return this.get(row, FIELD.kind); }
  begin(row) { return this.cycles(row, FIELD.begin); }
  end(row) {
    if (this.kind(row) === OPEN_WAIT) return this.openEnd;
    return (this.get(row, FIELD.begin) + this.get(row, FIELD.length)) / TICKS_PER_CYCLE;
  }
  lane(row) { return this.laneById[this.get(row, FIELD.lane)]; }
  operation(row) { return RUN.operations[this.get(row, FIELD.operation)]; }
  name(row) {
    const {name} = this.operation(row);
    return [name, "scalar code", `${name}: waits for ever`, "end of the block"][this.kind(row)];
  }

  // The id of the event that lies `link` before this one; undefined for no link.
  idBefore(row, link) { return link === 0 ? undefined : this.get(row, FIELD.id) - link; }

  // Undefined for an instruction that the page does not hold.
  rowOf(id) {
    this.rowById ??= new Map(this.rows.filter((row) => this.kind(row) === INSTRUCTION)
                                 .map((row) => [this.get(row, FIELD.id), row]));
    return this.rowById.get(id);
  }

  // What filled the gap before it, in order of time. `until` is the id of what ended the wait.
  waits(row) {
    return d3.range(this.get(row, FIELD.waits)).map((i) => {
      const first = row + FIELDS.length + i * WAIT_FIELDS.length;
      const [reason, ticks, at, until] = this.numbers.slice(first, first + WAIT_FIELDS.length);
      return {reason: RUN.wait_reasons[reason], cycles: ticks / TICKS_PER_CYCLE, at: RUN.operations[at - 1],
              until: this.idBefore(row, until)};
    });
  }

  // The instructions that last used its bytes.
  dataSources(row) {
    return [FIELD.data0, FIELD.data1, FIELD.data2].map((field) => this.idBefore(row, this.get(row, field)));
  }

  // The bars that waited for it, and those that used its bytes next.
  dependents(row) {
    const found = {waited: [], data: []};
    if (this.kind(row) !== INSTRUCTION) return found;
    const id = this.get(row, FIELD.id);
    for (const other of this.rows) {
      const link = this.get(other, FIELD.id) - id;
      if (link <= 0) continue;
      const end = other + FIELDS.length + this.get(other, FIELD.waits) * WAIT_FIELDS.length;
      let waited = false;
      for (let at = other + FIELDS.length + WAIT_FIELDS.indexOf("until"); at < end; at += WAIT_FIELDS.length) {
        waited ||= this.numbers[at] === link;
      }
      if (waited) found.waited.push(other);
      else if (this.dataSources(other).includes(id)) found.data.push(other);
    }
    return found;
  }
}
