// What a student can do to a cell: its buttons, and the few keys that are left of Jupyter's many.

import { buttons, labelled, make } from "./bar.js";
import { run } from "./running.js";
import { save } from "./saving.js";

const EDITOR = ".jp-Notebook .jp-Cell .cm-content";
const VERDICT = 110; // pixels of an output that are brought into view

export const scrollerOf = (notebook) => notebook.node.querySelector(".jp-WindowedPanel-outer");

function showOutput(notebook, cell) {
  const [scroller, output] = [scrollerOf(notebook), cell.outputArea.node];
  const [frame, { top, height }] = [scroller.getBoundingClientRect(), output.getBoundingClientRect()];
  const below = top + Math.min(height, VERDICT) + 12 - frame.bottom;
  scroller.scrollTop += top < frame.top ? top - frame.top - 60 : Math.max(0, below);
}

function runCell(notebook, cell) {
  if (cell.model.type === "code") run(cell, () => requestAnimationFrame(() => cell.isDisposed || showOutput(notebook, cell)));
  else if (cell.model.type === "markdown") cell.rendered = true;
}

function addCell(notebook, place) {
  notebook.model.sharedModel.insertCell(place, { cell_type: "code", metadata: { trusted: true } });
  const cell = notebook.widgets[place];
  cell.ready.then(() => requestAnimationFrame(() => (cell.node.scrollIntoView({ block: "center" }), cell.editor.focus())));
}

function addButtons(notebook, cell, isOwn) {
  if (cell.isDisposed || cell.node.querySelector(".course-tools")) return;
  const tools = make("div", { className: "course-tools" }, labelled("small", "keys"));
  const remove = () => notebook.model.sharedModel.deleteCell(notebook.widgets.indexOf(cell));
  if (isOwn) tools.append(labelled("button", "delete", { onclick: remove }));
  tools.append(labelled("button", "run", { className: "course-run", onclick: () => runCell(notebook, cell) }));
  tools.onmousedown = (event) => (event.stopPropagation(), event.preventDefault()); // the cursor stays
  cell.node.querySelector(".jp-Cell-inputWrapper").append(tools);
  cell.toggleClass("course-exercise", Boolean(cell.model.getMetadata("tags")?.includes("exercise")));
}

// `isOwn(cell)` tells the cells that the student added.
export function fitCells(app, notebook, isOwn) {
  window.lessonNotebook = notebook; // for the Share button
  const fitAll = () => notebook.widgets.forEach((cell) => cell.ready.then(() => addButtons(notebook, cell, isOwn(cell))));
  notebook.model.cells.changed.connect(() => queueMicrotask(fitAll));
  notebook.layout.footer.node.after(labelled("button", "addCell", { id: "course-add", onclick: () => addCell(notebook, notebook.widgets.length) }));
  buttons.addCell.onclick = () => {
    const frame = scrollerOf(notebook).getBoundingClientRect();
    addCell(notebook, notebook.widgets.findLastIndex((cell) => cell.node.getBoundingClientRect().top < frame.top + frame.height / 2) + 1);
  };

  const focused = () => notebook.widgets.find((cell) => cell.node.contains(document.activeElement));
  const bind = (keys, command, selector = EDITOR) => app.commands.addKeyBinding({ keys: [keys], command, selector });
  app.commands.addCommand("course:run", { execute: () => runCell(notebook, focused()) });
  app.commands.addCommand("course:leave", { execute: () => focused().node.querySelector(".course-run").focus() });
  app.commands.addCommand("course:save", { execute: save });
  for (const keys of ["Shift Enter", "Ctrl Enter", "Accel Enter"]) bind(keys, "course:run", ".jp-Notebook .jp-Cell");
  bind("Escape", "course:leave");
  bind("Accel S", "course:save", "body");
  bind("Accel Z", "editmenu:undo");
  bind("Accel Shift Z", "editmenu:redo");
  bind("Ctrl Y", "editmenu:redo");
  bind("Accel /", "codemirror:toggle-comment");

  // A double click opens prose for editing. Leaving it shows it as prose again.
  notebook.node.addEventListener("focusout", ({ target, relatedTarget }) => {
    const cell = target.matches(".jp-MarkdownCell .cm-content") && notebook.widgets.find(({ node }) => node.contains(target));
    if (cell && !cell.node.contains(relatedTarget)) setTimeout(() => cell.isDisposed || (cell.rendered = true));
  });
  // A folded cell has its own label. Jupyter's tip for it is only in English.
  notebook.node.addEventListener("pointerover", ({ target }) => target.closest(".jp-Placeholder-content")?.removeAttribute("title"));
  // Jupyter's own menu of a cell can cut it.
  addEventListener("contextmenu", (event) => event.stopPropagation(), true);
}
