// Reads out a chart's values under the pointer or by the arrow keys. A chart is one tab stop.

for (const chart of document.querySelectorAll(".chart")) {
  const plot = chart.querySelector(".plot");
  const readout = chart.querySelector(".readout");
  const caption = [...readout.childNodes];
  const marks = [...plot.querySelectorAll("[data-value]")];
  const isGrid = chart.matches(".calendar");
  let current = -1;

  const read = (index) => {
    if (index === current) return;
    marks[current]?.classList.remove("read");
    current = index;
    marks[current]?.classList.add("read");
    readout.replaceChildren(...(marks[current] ? [marks[current].dataset.value] : caption));
  };

  const readNearest = ({ clientX, clientY }) => {
    const distances = marks.map((mark) => {
      const { x, y, width, height } = mark.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, isGrid ? y + height / 2 - clientY : 0);
    });
    read(distances.indexOf(Math.min(...distances)));
  };

  plot.addEventListener("pointermove", readNearest);
  plot.addEventListener("pointerdown", readNearest);
  plot.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && read(-1));
  plot.addEventListener("focus", () => current < 0 && read(marks.length - 1));
  plot.addEventListener("blur", () => read(-1));
  plot.addEventListener("keydown", (event) => {
    const last = marks.length - 1;
    const to = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    read(Math.min(last, Math.max(0, to)));
  });
}
