// Uses the report as a person would, through events, and leaves what it saw in the page as JSON.
addEventListener("load", () => {
  const canvas = document.getElementById("lanes");
  const text = (selector) => document.querySelector(selector).innerText;
  const ticks = () => [...document.querySelectorAll("#axis text")].map((tick) => parseFloat(tick.textContent.replace(",", "")));
  const span = () => ticks().at(-1) - ticks()[0];
  const picture = () => canvas.toDataURL();
  const fire = (Type, name, x, y, more = {}) => {
    const box = canvas.getBoundingClientRect();
    const at = {clientX: box.left + x, clientY: box.top + y};
    canvas.dispatchEvent(new Type(name, {bubbles: true, cancelable: true, view: window, ...at, ...more}));
    timeline.draw();  // A headless page is given no frames.
  };
  const choose = (selector, value) => {
    const select = document.querySelector(selector);
    select.value = value;
    select.dispatchEvent(new Event("change"));
    timeline.draw();
  };

  timeline.draw();
  const seen = {sections: {}, span: span(), pipes: timeline.lanes.map((lane) => lane.pipe)};
  for (const section of document.querySelectorAll("header, section:not([hidden])")) {
    seen.sections[section.id || "header"] = section.innerText + section.querySelector("svg")?.textContent;
  }
  seen.markup = document.querySelectorAll("img, iframe, link, [onerror], [src]").length;

  if (timeline.lanes.length > 0) {
    const before = picture();
    fire(WheelEvent, "wheel", canvas.clientWidth * 0.8, 10, {deltaY: -1000});
    seen.zoomed = {span: span(), redrawn: picture() !== before};

    const unselected = picture();
    const y = timeline.tops.get(timeline.lanes.at(-1)) + timeline.laneHeight / 2;
    for (let x = canvas.clientWidth - 5; x > GUTTER && !text("#selected"); x -= 6) fire(MouseEvent, "click", x, y);
    seen.selected = {text: text("#selected"), redrawn: picture() !== unselected};
    document.querySelector("#selected a[href='#source']")?.click();
    seen.source_line = document.querySelector("#source tr.shown")?.innerText;
    [...document.querySelectorAll("#selected a[href='#timeline']")].at(0)?.click();
    seen.followed = text("#selected");

    choose("#group", -1);
    seen.all_lanes = timeline.lanes.length;
    document.querySelector("#cores tbody tr").dispatchEvent(new MouseEvent("click"));
    seen.group = document.getElementById("group").value;
  }
  choose("#launch", 0);
  seen.first_launch = text("header");
  document.body.textContent = `SEEN${encodeURIComponent(JSON.stringify(seen))}SEEN`;
});
