// Follows charts.js in one module.

const specs = JSON.parse(document.getElementById("chart-data").textContent);
const picker = document.querySelector("#picker select");
for (const variant of new Set(specs.map((spec) => spec.variant).filter(Boolean))) picker.add(new Option(variant, variant));
document.getElementById("picker").hidden = picker.length === 0;

let erasers = [];

function drawAll() {
  for (const erase of erasers) erase();
  erasers = [
    drawCharts(document.getElementById("charts"), specs.filter((spec) => !spec.variant), specs),
    drawCharts(document.getElementById("variant-charts"), specs.filter((spec) => spec.variant && spec.variant === picker.value), specs),
  ];
}

picker.addEventListener("change", drawAll);
// A canvas keeps the colors that it was drawn in, and paper is always light.
for (const query of ["(prefers-color-scheme: dark)", "print"]) matchMedia(query).addEventListener("change", drawAll);
drawAll();
