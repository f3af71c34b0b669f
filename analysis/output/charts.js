// Draws the charts that analysis/answer/chart.h describes, for the report and the web page. It needs the global Chart.
// Users' text only ever becomes textContent or canvas text.

// Okabe and Ito's palette, which stays distinct with color blindness. Shapes and dashes differ too.
const palette = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999999", "#b8a900"];
const shapes = ["circle", "rect", "triangle", "rectRot", "crossRot", "star", "cross", "rectRounded"];
const dashes = [[], [6, 3], [2, 2], [8, 3, 2, 3]];

const color = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

function element(tag, parent, text, className) {
  const node = parent.appendChild(document.createElement(tag));
  if (text) node.textContent = text;
  if (className) node.className = className;
  return node;
}

function shown(spec, value, digits = 4) {
  if (value === null) return "undefined";
  const number = Number(((spec.percent ? 100 : 1) * value).toPrecision(digits));
  return spec.percent && !spec.points ? `${number}%` : `${number}`;
}

// Long labels break at a space, or else after a dot or a comma, so that a phone keeps room for the plot.
function wrapped(label, width) {
  const lines = [""];
  for (const word of label.match(/[^ ]{1,24}( |$)|[^., ]*[., ]?/g)) {
    if (lines.at(-1) && lines.at(-1).length + word.length > width) lines.push("");
    lines[lines.length - 1] += word;
  }
  return lines.slice(0, 3).map((line) => (line.length > width + 4 ? `${line.slice(0, width + 3)}…` : line));
}

// A scale that fitted only the values would make noise look like a finding. So that of percentages holds 0 and at least
// 5 points, and any other at least a fifth of the values' size.
function extent(spec, values) {
  const known = [...values, spec.percent ? 0 : null].filter((value) => value !== null);
  const low = known.reduce((a, b) => Math.min(a, b), Infinity);
  const high = known.reduce((a, b) => Math.max(a, b), -Infinity);
  const least = spec.percent ? 0.05 : Math.max(-low, high) / 5 || 1;
  const lacking = Math.max(0, least - (high - low));
  return low === 0 ? [0, high + lacking] : [low - lacking / 2, high + lacking / 2];
}

function axis(title, more) {
  return { title: { display: Boolean(title), text: title }, grid: { color: color("--rule"), borderColor: color("--rule") }, ...more };
}

function plot(figure, spec, height, config) {
  const box = element("div", figure, "", "plot");
  box.style.height = `${height}px`;
  const canvas = element("canvas", box);
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", `${spec.title}. The numbers are in ${spec.source}.`);
  Object.assign(config.options, { animation: false, maintainAspectRatio: false });
  return new Chart(canvas, config);
}

function drawMarks({ ctx, chartArea, scales }, marks, bars) {
  ctx.save();
  ctx.strokeStyle = color("--ink");
  ctx.setLineDash([4, 4]);
  for (const mark of marks) {
    ctx.beginPath();
    ctx.moveTo(scales.x.getPixelForValue(mark), chartArea.top);
    ctx.lineTo(scales.x.getPixelForValue(mark), chartArea.bottom);
    ctx.stroke();
  }
  ctx.setLineDash([]);
  ctx.strokeStyle = color("--accent");
  ctx.lineWidth = 2;
  bars.forEach((bar, row) => {
    if (bar.value === null) return;
    ctx.fillStyle = color(bar.solid ? "--accent" : "--paper");
    ctx.beginPath();
    ctx.arc(scales.x.getPixelForValue(bar.value), scales.y.getPixelForValue(row), 4, 0, 2 * Math.PI);
    ctx.fill();
    ctx.stroke();
  });
  ctx.restore();
}

function intervals(figure, spec) {
  const marks = spec.marks.filter((mark) => mark !== null);
  const [min, max] = extent(spec, [...marks, ...spec.bars.flatMap((bar) => [bar.low, bar.value, bar.high])]);
  const margin = (max - min) / 25;
  const labels = spec.bars.map((bar) => wrapped(bar.label, figure.clientWidth < 420 ? 22 : 34));
  const describe = ({ value, low, high }) => `${value === null ? "" : shown(spec, value)} (${shown(spec, low)} to ${shown(spec, high)})`;
  const rowHeight = 8 + 14 * Math.max(...labels.map((lines) => lines.length));
  return plot(figure, spec, 70 + rowHeight * spec.bars.length, {
    type: "bar",
    data: {
      labels,
      datasets: [{
        data: spec.bars.map((bar) => [bar.low ?? bar.value, bar.high ?? bar.value]),
        backgroundColor: spec.bars.map((bar) => color("--accent") + (bar.solid && bar.value === null ? "ff" : "66")),
        barThickness: 10,
      }],
    },
    options: {
      indexAxis: "y",
      interaction: { axis: "y", intersect: false },
      plugins: {
        legend: { display: false },
        tooltip: { callbacks: { title: ([item]) => spec.bars[item.dataIndex].label, label: (item) => describe(spec.bars[item.dataIndex]) } },
      },
      scales: {
        x: axis(spec.xLabel, {
          min: min - margin,
          max: max + margin,
          ticks: { includeBounds: false, maxTicksLimit: 7, maxRotation: 0, callback: (value) => shown(spec, value) },
        }),
        y: axis("", { grid: { display: false }, ticks: { autoSkip: false } }),
      },
    },
    plugins: [{ afterDatasetsDraw: (chart) => drawMarks(chart, marks, spec.bars) }],
  });
}

function lines(figure, spec, specs) {
  const xs = spec.series.flatMap((series) => series.x);
  const isNumeric = xs.every((x) => typeof x === "number");
  const alike = spec.scale ? specs.filter((other) => other.scale === spec.scale) : [spec];
  const [suggestedMin, suggestedMax] = extent(spec, alike.flatMap((other) => other.series.flatMap((series) => series.y)));
  const datasets = spec.series.map((series, at) => ({
    label: series.label,
    data: series.x.map((x, point) => ({ x: isNumeric ? x : String(x), y: series.y[point] })),
    borderColor: at === 0 ? color("--accent") : palette[at % palette.length],
    backgroundColor: at === 0 ? color("--accent") : palette[at % palette.length],
    borderDash: dashes[at % dashes.length],
    borderWidth: 2,
    pointStyle: shapes[at % shapes.length],
    pointRadius: series.x.length > 40 ? 0 : 3,
    showLine: isNumeric,
  }));
  return plot(figure, spec, 280, {
    type: "line",
    data: { datasets },
    options: {
      interaction: { mode: "nearest", intersect: false },
      plugins: {
        legend: { display: datasets.length > 1, labels: { usePointStyle: true, boxHeight: 7 } },
        tooltip: { callbacks: { label: (item) => `${item.dataset.label}: ${shown(spec, item.parsed.y)}` } },
      },
      scales: {
        x: axis(spec.xLabel, { type: isNumeric ? "linear" : "category", offset: !isNumeric, ticks: xs.every(Number.isInteger) ? { precision: 0 } : {} }),
        y: axis(spec.yLabel, { suggestedMin, suggestedMax, ticks: { maxTicksLimit: 6, callback: (value) => shown(spec, value) } }),
      },
    },
  });
}

function heatMap(figure, spec) {
  const columns = [...new Set(spec.series.flatMap((series) => series.x))];
  const [low, high] = extent(spec, spec.series.flatMap((series) => series.y));
  const table = element("table", element("div", figure, "", "scroll"), "", "heat");
  const above = element("tr", table);
  element("th", above);
  element("th", above, spec.xLabel).colSpan = columns.length;
  const head = element("tr", table);
  for (const text of [spec.yLabel, ...columns]) element("th", head, String(text));
  for (const series of spec.series) {
    const row = element("tr", table);
    element("th", row, series.label);
    for (const column of columns) {
      const value = series.y[series.x.indexOf(column)] ?? null;
      const cell = element("td", row, value === null ? "" : shown(spec, value, 3));
      if (value !== null) cell.style.background = `rgba(0, 114, 178, ${(0.05 + (0.6 * (value - low)) / (high - low)).toFixed(2)})`;
    }
  }
  return null;
}

// Fills `parent` with the `wanted` ones of an answer's `specs`. The function that it returns takes them away.
export function drawCharts(parent, wanted, specs) {
  Chart.defaults.color = color("--ink");
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  parent.replaceChildren();
  // All figures are laid out first, since a chart fits its labels to its figure's width.
  const figures = wanted.map(() => element("figure", parent));
  const charts = wanted.map((spec, at) => {
    element("h3", figures[at], spec.title);
    const chart = { intervals, lines, heatMap }[spec.kind](figures[at], spec, specs);
    element("figcaption", figures[at], `${spec.caption} Numbers: ${spec.source}`);
    return chart;
  });
  return () => {
    for (const chart of charts) chart?.destroy();
    parent.replaceChildren();
  };
}
