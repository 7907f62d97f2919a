// What a student can do to a cell: its buttons, and the few keys that are left of Jupyter's many.

import { buttons, labelled, make, tell } from "./bar.js";
import { words } from "./course.js";
import { addFoldButton, arrange, reveal } from "./layout.js";
import { run } from "./running.js";
import { save } from "./saving.js";

const EDITOR = ".jp-Notebook .jp-Cell .cm-content";
const VERDICT = 180; // pixels of an output that are brought into view

export const scrollerOf = (notebook) => notebook.node.querySelector(".jp-WindowedPanel-outer");

function showOutput(notebook, cell) {
  if (document.activeElement.closest(".cf-live")) return; // the student has gone on to a figure
  const [scroller, output] = [scrollerOf(notebook), cell.outputArea.node];
  const [frame, { top, height }] = [scroller.getBoundingClientRect(), output.getBoundingClientRect()];
  const below = top + Math.min(height, VERDICT) + 12 - frame.bottom;
  scroller.scrollTop += top < frame.top ? top - frame.top - 60 : Math.max(0, below);
}

async function runCell(notebook, cell) {
  await save().catch(console.warn); // which first runs whatever another tab has changed
  if (cell.isDisposed) return;
  arrange(notebook); // the cell may have become a game
  if (cell.model.type === "code") run(cell, () => requestAnimationFrame(() => cell.isDisposed || showOutput(notebook, cell)));
  else if (cell.model.type === "markdown") cell.rendered = true;
}

function addCell(notebook, place) {
  notebook.model.sharedModel.insertCell(place, { cell_type: "code", metadata: { trusted: true } });
  const cell = notebook.widgets[place];
  cell.ready.then(() => reveal(notebook, cell)).then(() => cell.editor.focus());
}

function removeCell(notebook, cell) {
  const [place, saved] = [notebook.widgets.indexOf(cell), { ...cell.model.toJSON(), outputs: [] }];
  notebook.model.sharedModel.deleteCell(place);
  const onclick = () => (tell(), notebook.model.sharedModel.insertCell(Math.min(place, notebook.widgets.length), saved));
  tell(words.deleted, make("button", { onclick }, words.undo));
  scrollerOf(notebook).focus({ preventScroll: true });
}

// Start again keeps the student's text in the cell's metadata, so Undo works after a reload too.
function startAgainButton(notebook, cell, lessons) {
  const { model } = cell;
  const button = labelled("button", "startAgain");
  const isWork = model.getMetadata("tags")?.includes("exercise") || /\b(check|play)\(/.test(lessons);
  const relabel = () => {
    const isAsGiven = model.sharedModel.source === lessons;
    const canUndo = isAsGiven && Boolean(model.getMetadata("before"));
    button.textContent = words[(button.dataset.word = canUndo ? "undo" : "startAgain")];
    button.hidden = isAsGiven && !canUndo && !isWork;
  };
  button.onclick = async () => {
    await save(); // so that going back to the lesson's text is an edit, and is saved too
    const [now, before] = [model.sharedModel.source, model.getMetadata("before")];
    now === lessons ? model.deleteMetadata("before") : model.setMetadata("before", now);
    model.sharedModel.setSource(now === lessons ? (before ?? now) : lessons);
    runCell(notebook, cell);
  };
  model.sharedModel.changed.connect(relabel);
  relabel();
  return button;
}

function addButtons(notebook, cell, lessons) {
  if (cell.isDisposed || cell.node.querySelector(".course-tools")) return;
  const tools = make("div", { className: "course-tools" }, labelled("small", "keys"));
  const [given, tags] = [lessons.get(cell.model.id), cell.model.getMetadata("tags") ?? []];
  tools.append(labelled("button", "run", { className: "course-run", onclick: () => runCell(notebook, cell) }));
  if (given === undefined && lessons.size) tools.append(labelled("button", "delete", { onclick: () => removeCell(notebook, cell) }));
  if (given !== undefined && cell.model.type === "code") tools.append(startAgainButton(notebook, cell, given));
  tools.onmousedown = (event) => (event.stopPropagation(), event.preventDefault()); // the cursor stays
  cell.node.querySelector(".jp-Cell-inputWrapper").append(tools);
  addFoldButton(cell);
  // Folded code opens by keyboard too. Jupyter's tip for it is only in English.
  const label = cell.node.querySelector(".jp-InputPlaceholder .jp-Placeholder-content");
  const onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), label.click(), cell.editor.focus());
  if (label) Object.assign(label, { title: "", role: "button", tabIndex: 0, onkeydown }).addEventListener("click", () => setTimeout(arrange, 0, notebook));
  cell.toggleClass("course-exercise", tags.includes("exercise"));
  cell.toggleClass("course-prose", given !== undefined && cell.model.type === "markdown" && !tags.includes("answer"));
}

// `lessons()` gives the source of each of the lesson's own cells, by id.
export function fitCells(app, notebook, lessons) {
  window.lessonNotebook = notebook; // for the Share button
  const fitAll = () => {
    arrange(notebook);
    for (const cell of notebook.widgets) cell.ready.then(() => addButtons(notebook, cell, lessons()));
  };
  notebook.model.cells.changed.connect(() => queueMicrotask(fitAll));
  notebook.layout.footer.node.after(labelled("button", "addCell", { id: "course-add", onclick: () => addCell(notebook, notebook.widgets.length) }));
  buttons.addCell.onclick = () => {
    const frame = scrollerOf(notebook).getBoundingClientRect();
    addCell(notebook, notebook.widgets.findLastIndex((cell) => !cell.isHidden && cell.node.getBoundingClientRect().top < frame.top + frame.height / 2) + 1);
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

  // A double click opens the student's own prose for editing. Leaving it shows it as prose again.
  addEventListener("dblclick", (event) => event.target.closest?.(".course-prose") && event.stopPropagation(), true);
  notebook.node.addEventListener("focusout", ({ target, relatedTarget }) => {
    const cell = target.matches(".jp-MarkdownCell .cm-content") && notebook.widgets.find(({ node }) => node.contains(target));
    if (cell && !cell.node.contains(relatedTarget)) setTimeout(() => cell.isDisposed || (cell.rendered = true));
  });
  // Jupyter's own menu of a cell can cut it.
  addEventListener("contextmenu", (event) => event.stopPropagation(), true);
}
