// Which cells stand side by side on a wide screen, and which are folded away. lesson.css does the rest.

import { make } from "./bar.js";
import { words } from "./course.js";

const tagged = (cell, ...tags) => tags.some((tag) => cell?.model.getMetadata("tags")?.includes(tag));
const isCall = (cell) => /^(.*\n)?.*\)$/.test(cell.model.sharedModel.source); // one or two lines

// "split" is code beside its output. "figure" is an output beside the cells that follow it.
function kindOf(cell, next) {
  if (cell.model.type !== "code") return "";
  if (tagged(cell, "exercise")) return "split";
  const hasQuestions = tagged(next, "beside");
  const draws = /^[^#\n]*(?<![.\w])(play|LiveFigure)\(/m.test(cell.model.sharedModel.source);
  if (draws && !cell.inputHidden && !(hasQuestions && isCall(cell))) return "split";
  return hasQuestions ? "figure" : "";
}

// The page is a grid with a row for each cell. A cell of either kind also spans the rows of those
// that follow it, and the last of these rows takes up any height that its output needs.
export function arrange({ node, widgets }) {
  const rows = widgets.map(() => "min-content");
  for (let first = 0, last; first < widgets.length; first = last + 1) {
    const kind = kindOf(widgets[first], widgets[first + 1]);
    const tags = { split: ["beside", "hints", "source"], figure: ["beside"], "": [] }[kind];
    for (last = first; tagged(widgets[last + 1], ...tags); ) last++;
    if (kind) rows[last] = "minmax(min-content, 0fr)";
    for (let place = first; place <= last; place++) {
      const cell = widgets[place];
      cell.node.dataset.layout = kind && (place === first ? kind : `with-${kind}`);
      cell.node.style.gridRow = `${place + 1} / ${(place === first ? last : place) + 2}`;
      cell.toggleClass("course-call", cell.model.type === "code" && cell.node.dataset.layout !== "split" && isCall(cell));
    }
  }
  node.style.setProperty("--rows", rows.join(" "));
}

// Jupyter does the folding. A student may have folded any heading on a laptop.
export function addFoldButton(cell) {
  if (!cell.headingCollapsed && cell.model.id !== "going-further") return;
  const button = make("button", { className: "course-fold", onclick: () => (cell.headingCollapsed = !cell.headingCollapsed) });
  const relabel = () => Object.assign(button, { ariaExpanded: !cell.headingCollapsed, textContent: words[cell.headingCollapsed ? "open" : "close"] });
  cell.getHeadings?.().then(([heading]) => (button.ariaLabel = heading?.text));
  cell.headingCollapsedChanged?.connect(relabel);
  relabel();
  cell.node.append(button);
}

// Unfold whatever hides the cell, and scroll to it.
export async function reveal({ widgets }, cell, block = "center") {
  if (!cell) return;
  for (const above of widgets.slice(0, widgets.indexOf(cell)).reverse()) {
    if (cell.isHidden && above.headingCollapsed) above.headingCollapsed = false;
    await above.getHeadings?.(); // Jupyter waits for these too
  }
  await new Promise(requestAnimationFrame);
  cell.inputArea?.node.scrollIntoView({ block });
}

// `hash` is a link's, as in "#A-bug-hunt".
export async function revealHeading(notebook, hash) {
  for (const cell of notebook.widgets) {
    const headings = (await cell.getHeadings?.()) ?? [];
    if (headings.some(({ text }) => `#${text.replaceAll(" ", "-")}` === decodeURIComponent(hash))) return reveal(notebook, cell, "start");
  }
}

// A run empties the cell's output at once. This keeps its room and its still, until the new one is there.
export async function holdingPlace(cell, start) {
  const place = cell.node.querySelector(".jp-Cell-outputWrapper");
  const [frame, still] = [place.getBoundingClientRect(), place.querySelector("img")];
  const box = still?.getBoundingClientRect();
  place.style.minHeight = `${frame.height}px`;
  if (box?.width) place.style.background = `url("${still.src}") ${box.x - frame.x}px ${box.y - frame.y}px / ${Math.min(box.width, (box.height * still.naturalWidth) / still.naturalHeight)}px no-repeat`;
  await start();
  await place.querySelector("img")?.decode().catch(() => {});
  place.style.minHeight = place.style.background = "";
}
