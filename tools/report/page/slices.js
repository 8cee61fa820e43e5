// One launch's bars, kept in a flat array and indexed by lane and time.
const FIELDS = ["lane", "id", "begin", "length", "cycles", "operation", "flags", "penalty", "lost",
                "wait", "waited", "waitedFor", "data0", "data1", "data2"];
const FIELD = Object.fromEntries(FIELDS.map((name, offset) => [name, offset]));
const CRITICAL = 1;
const SCALAR_CODE = 2;
const TICKS_PER_CYCLE = 10;

// Running sums let a pixel know how much of it is covered, however many bars it holds.
class Lane {
  constructor(slices, id, rows) {
    this.id = id;
    this.core = Math.floor(id / PIPES.length);
    this.pipe = PIPES[id % PIPES.length];
    this.rows = rows.sort((a, b) => slices.begin(a) - slices.begin(b));
    this.begins = Float64Array.from(rows, (row) => slices.begin(row));
    this.ends = Float64Array.from(rows, (row) => slices.end(row));
    this.busy = new Float64Array(rows.length + 1);
    this.critical = new Float64Array(rows.length + 1);
    // An instruction stays critical until its data lands, which may be after its bar has ended.
    let criticalUntil = 0;
    rows.forEach((row, i) => {
      const begin = this.begins[i];
      if (slices.has(row, CRITICAL)) criticalUntil = begin + slices.cycles(row, FIELD.cycles);
      this.busy[i + 1] = this.busy[i] + this.ends[i] - begin;
      this.critical[i + 1] = this.critical[i] + Math.max(0, Math.min(this.ends[i], criticalUntil) - begin);
    });
  }

  firstEndingAfter(time) { return d3.bisectRight(this.ends, time); }

  // The cycles in `sums` up to `time`, which bar `i` is the first to end after.
  covered(sums, i, time) {
    if (i === this.rows.length || time <= this.begins[i]) return sums[i];
    return Math.min(sums[i] + time - this.begins[i], sums[i + 1]);
  }
}

class Slices {
  constructor(numbers) {
    this.numbers = numbers;
    this.count = numbers.length / FIELDS.length;
    const rowsByLane = [];
    for (let row = 0; row < this.count; row++) (rowsByLane[this.get(row, FIELD.lane)] ??= []).push(row);
    this.laneById = rowsByLane.map((rows, id) => new Lane(this, id, rows));
    this.lanes = this.laneById.filter(Boolean);
  }

  get(row, field) { return this.numbers[row * FIELDS.length + field]; }
  cycles(row, field) { return this.get(row, field) / TICKS_PER_CYCLE; }
  begin(row) { return this.cycles(row, FIELD.begin); }
  end(row) { return (this.get(row, FIELD.begin) + this.get(row, FIELD.length)) / TICKS_PER_CYCLE; }
  has(row, flag) { return (this.get(row, FIELD.flags) & flag) !== 0; }
  lane(row) { return this.laneById[this.get(row, FIELD.lane)]; }
  operation(row) { return RUN.operations[this.get(row, FIELD.operation)]; }
  name(row) { return this.has(row, SCALAR_CODE) ? "scalar code" : this.operation(row).name; }

  // The row of the instruction that lies `link` events before this one, if the page holds it.
  follow(row, field) {
    const link = this.get(row, field);
    if (link === 0) return undefined;
    if (!this.rowById) {
      this.rowById = new Map();
      for (let other = 0; other < this.count; other++) {
        if (!this.has(other, SCALAR_CODE)) this.rowById.set(this.get(other, FIELD.id), other);
      }
    }
    return this.rowById.get(this.get(row, FIELD.id) - link);
  }

  // What it waited for, and what last touched its bytes.
  sources(row) {
    const rows = Slices.LINKS.map((field) => this.follow(row, field));
    return [...new Set(rows)].filter((source) => source !== undefined);
  }

  dependents(row) {
    const id = this.get(row, FIELD.id);
    const found = [];
    if (this.has(row, SCALAR_CODE)) return found;
    for (let other = 0; other < this.count; other++) {
      const link = this.get(other, FIELD.id) - id;
      if (link > 0 && Slices.LINKS.some((field) => this.get(other, field) === link)) found.push(other);
    }
    return found;
  }
}
Slices.LINKS = [FIELD.waitedFor, FIELD.data0, FIELD.data1, FIELD.data2];
