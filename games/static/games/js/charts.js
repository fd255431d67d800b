// Reads out a chart's values under the pointer or by the arrow keys. A chart is one tab stop.
// A click or Enter opens the games behind a value. A finger would hide it, so a tap only offers the link.

const ready = new WeakSet();

function readingOf({ dataset: { value, url } }) {
  if (!url) return value;
  return Object.assign(document.createElement("a"), { href: url, textContent: value, tabIndex: -1 });
}

function prepare(chart) {
  ready.add(chart);
  const plot = chart.querySelector(".plot");
  const readout = chart.querySelector(".readout");
  const caption = [...readout.childNodes];
  const marks = [...plot.querySelectorAll("[data-value]")];
  const isGrid = chart.matches(".calendar");
  let current = -1;
  let isMouse = false;

  const read = (index) => {
    if (index === current) return;
    marks[current]?.classList.remove("read");
    current = index;
    marks[current]?.classList.add("read");
    readout.replaceChildren(...(marks[current] ? [readingOf(marks[current])] : caption));
    plot.classList.toggle("leads-on", Boolean(marks[current]?.dataset.url));
  };

  const open = () => readout.querySelector("a")?.click();

  const readNearest = ({ clientX, clientY, pointerType }) => {
    isMouse = pointerType === "mouse";
    const distances = marks.map((mark) => {
      const { x, y, width, height } = mark.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, isGrid ? y + height / 2 - clientY : 0);
    });
    read(distances.indexOf(Math.min(...distances)));
  };

  plot.addEventListener("pointermove", readNearest);
  plot.addEventListener("pointerdown", readNearest);
  plot.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && read(-1));
  plot.addEventListener("click", () => isMouse && open());
  // The plot keeps the focus, or its link would be gone before the press ended.
  readout.addEventListener("mousedown", (event) => event.target.closest("a") && event.preventDefault());
  plot.addEventListener("focus", () => current < 0 && read(marks.length - 1));
  plot.addEventListener("blur", () => read(-1));
  plot.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !(event.ctrlKey || event.metaKey)) return open();
    const last = marks.length - 1;
    const to = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    read(Math.min(last, Math.max(0, to)));
  });
}

function prepareNewCharts() {
  for (const chart of document.querySelectorAll(".chart")) if (!ready.has(chart)) prepare(chart);
}

prepareNewCharts();
document.addEventListener("htmx:afterSettle", prepareNewCharts);
