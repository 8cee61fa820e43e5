// Light or dark: as the system has it, until the reader chooses. The colours are in page.css.
const theme = {};

function applyTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  d3.select("#theme").attr("aria-pressed", dark);
  const style = getComputedStyle(document.documentElement);
  for (const name of ["ink", "dim", "rule", "lost", "on-bar"]) theme[name] = style.getPropertyValue(`--${name}`);
}

// A canvas does not follow the style sheet, so it needs `redraw`.
function followTheme(redraw) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const choose = (dark) => {
    applyTheme(dark);
    redraw();
  };
  system.addEventListener("change", () => choose(system.matches));
  d3.select("#theme").on("click", () => choose(document.documentElement.dataset.theme !== "dark"));
  applyTheme(system.matches);
}

// `share` of a colour, on the page's ground.
const tinted = (fill, share) => `color-mix(in srgb, ${fill} ${Math.round(100 * Math.min(share, 1))}%, var(--paper))`;
