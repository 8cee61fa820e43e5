// Who holds each on-chip memory.
const MOST_HOLDERS = 12;

function showBuffers(launch) {
  const body = bodyOf("buffers");
  const {memories, buffers_left_out: leftOut} = launch.figures;
  if (memories.length === 0) return addNote(body, "The kernel used no on-chip memory.");
  const holderColor = d3.scaleOrdinal(d3.schemePastel1);
  const holder = (buffer) => `${buffer.holder} ${placeText(buffer.place)}`;
  let overlapping = 0;
  const fill = (cell, memory) => {
    const parts = [];
    let end = 0;
    for (const buffer of [...memory.buffers].sort((a, b) => a.address - b.address)) {
      if (buffer.address < end) {
        overlapping++;
        continue;
      }
      parts.push({share: (buffer.address - end) / memory.bytes}, {
        share: buffer.bytes / memory.bytes, fill: holderColor(holder(buffer)), label: bytes(buffer.bytes),
        tip: `${holder(buffer)}\n${bytes(buffer.bytes)} at ${whole(buffer.address)}`,
      });
      end = buffer.address + buffer.bytes;
    }
    if (parts.length === 0) parts.push({share: memory.touched / memory.bytes, fill: "var(--rule)"});
    addStack(cell, parts).append("div").attr("class", "mark").style("left", `${100 * memory.touched / memory.bytes}%`);
  };
  addTable(body, memories, [
    {title: "memory", text: (memory) => memory.name},
    {title: "highest byte touched", class: "number", text: (memory) => `${bytes(memory.touched)} of ${bytes(memory.bytes)}`},
    {class: "grow", fill},
  ]);
  const holders = memories.flatMap((memory) =>
      d3.nest().key(holder).entries(memory.buffers).map((entry) => ({...entry, memory: memory.name})));
  if (holders.length === 0) return;
  addTable(body.append("div").attr("class", "holders"), holders, [
    {title: "holder", fill: (cell, {key, values}) => {
      cell.append("span").attr("class", "swatch").style("background", holderColor(key));
      cell.append("span").text(values[0].holder);
    }},
    {title: "line", fill: (cell, {values}) => addPlace(cell, values[0].place)},
    {title: "memory", text: ({memory}) => memory},
    {title: "buffers", class: "number", text: ({values}) => values.length},
    {title: "in all", class: "number", text: ({values}) => bytes(d3.sum(values, (buffer) => buffer.bytes))},
  ], MOST_HOLDERS);
  if (overlapping > 0) addNote(body, `${whole(overlapping)} buffers reuse the space of others, and are only in the list.`);
  if (leftOut > 0) addNote(body, `${whole(leftOut)} later buffers are not listed.`);
}
