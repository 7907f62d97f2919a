// Puts a lesson into the page's one notebook, and saves each edit. Jupyter itself saves nothing.
// A lesson that is only run is not saved, so that a newer one can take its place.

import { make, tell } from "./bar.js";
import { addressOf, memo, words } from "./course.js";
import { alone, notebookFile, notebookIn, read, write } from "./files.js";
import { sourceOf, verdictsIn } from "./progress.js";

const PAUSE = 300; // ms after the last key
const LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"; // dead once its Python has gone
export const lastEdited = memo("last lesson", "localStorage");
export const lastKeys = memo("unsaved", "localStorage");

let model, timer, onAdopted;
let open = null; // {path, base: the cells as last read or written, seen: what was stored then}
let writing = null; // `open` as it was, until a save has reached the storage
let saving = Promise.resolve();

const textOf = (cells) => JSON.stringify(cells.map((cell) => [cell.cell_type, sourceOf(cell)]));
const verdictsOf = (cells) => JSON.stringify(cells.map(verdictsIn));
const byId = (cells) => new Map(cells.map((cell) => [cell.id, cell]));
const stillOutputs = (cell) => cell.outputs.filter((output) => !output.data?.[LIVE_WIDGET]);
const typed = () => [...model.cells].map((cell) => ({ cell_type: cell.type, source: cell.sharedModel.source }));
export const isEdited = () => open !== null && textOf(typed()) !== textOf(open.base);
const hasNewVerdicts = () => verdictsOf(onShow().cells) !== verdictsOf(open.base);

// A cell that is running has no outputs for the moment, so it keeps its earlier ones until its
// checks have answered.
export function onShow() {
  const [notebook, before] = [model.toJSON(), byId(open?.base ?? [])];
  for (const [place, cell] of notebook.cells.entries()) {
    const isRunning = model.cells.get(place).executionState === "running";
    const earlier = before.get(cell.id) ?? {};
    const isChecked = verdictsIn(cell).length >= (verdictsIn(earlier).length || 1);
    if (cell.outputs) cell.outputs = (isRunning && !isChecked && earlier.outputs) || stillOutputs(cell);
  }
  return notebook;
}

function fillModel(notebook) {
  const cells = notebook.cells.map((cell) => (cell.outputs ? { ...cell, outputs: stillOutputs(cell) } : cell));
  model.fromJSON({ nbformat: 4, ...notebook, nbformat_minor: 5, cells, metadata: { ...notebook.metadata, orig_nbformat: undefined } });
  model.sharedModel.clearUndoHistory();
}

// `isStored` is false for the site's own copy. With no path, the notebook is emptied.
export function put(path, notebook = { cells: [] }, isStored = false) {
  open = null;
  fillModel(notebook);
  if (path) open = { path, base: onShow().cells, seen: isStored ? textOf(notebook.cells) : null };
}

// Another tab has saved this lesson. Start from its cells, and make this tab's edits to them.
function combine(base, mine, theirs) {
  const [before, here] = [byId(base), byId(mine)];
  const isChanged = (cell) => !before.has(cell.id) || textOf([cell]) !== textOf([before.get(cell.id)]);
  const cells = theirs.filter((cell) => here.has(cell.id) || isChanged(cell));
  let [isClash, previous] = [false, -1];
  for (const cell of mine) {
    const place = cells.findIndex(({ id }) => id === cell.id);
    if (place >= 0) previous = place;
    if (!isChanged(cell)) continue;
    if (place < 0) cells.splice(++previous, 0, cell);
    else {
      isClash ||= isChanged(cells[place]) && sourceOf(cells[place]) !== sourceOf(cell);
      cells[place] = cell;
    }
  }
  return { cells, isClash };
}

// Only the cells that differ are touched, so that the cursor and the live figures stay.
function adopt({ cells, metadata }) {
  const [wanted, before] = [byId(cells), byId(onShow().cells)];
  for (const cell of [...model.cells].reverse()) {
    if (wanted.get(cell.id)?.cell_type !== cell.type) model.sharedModel.deleteCell([...model.cells].indexOf(cell));
  }
  for (const [place, cell] of cells.entries()) {
    const old = [...model.cells].findIndex(({ id }) => id === cell.id);
    if (old !== place && old >= 0) model.sharedModel.deleteCell(old);
    if (old !== place) model.sharedModel.insertCell(place, cell);
    else if (model.cells.get(place).sharedModel.source !== sourceOf(cell)) {
      model.cells.get(place).sharedModel.setSource(sourceOf(cell));
      model.cells.get(place).outputs?.fromJSON(cell.outputs);
    }
  }
  model.sharedModel.setMetadata(metadata);
  for (const cell of cells) if (!before.has(cell.id) || textOf([cell]) !== textOf([before.get(cell.id)])) onAdopted(cell.id);
}

async function keepCopy(path, notebook) {
  for (let number = 2; ; number++) {
    const name = path.replace(/\.ipynb$/, ` (${number}).ipynb`);
    if (await read(name)) continue;
    await write(notebookFile(name, notebook));
    return tell(words.otherTab, make("a", { href: addressOf(name) }, name));
  }
}

async function saveNow() {
  const lesson = open;
  const file = lesson && (await read(lesson.path));
  if (!lesson || lesson !== open) return;
  const stored = file && notebookIn(file);
  const [hasEdits, isNews] = [isEdited(), stored && textOf(stored.cells) !== lesson.seen];
  const hasVerdicts = stored && !isNews && hasNewVerdicts();
  if (!hasEdits && !isNews && !hasVerdicts) return;
  const { cells, isClash } = isNews ? combine(lesson.base, onShow().cells, stored.cells) : {};
  if (isNews) adopt({ cells, metadata: stored.metadata });
  if (hasEdits) {
    model.setMetadata("edits", [Date.now()]); // Load my work gives the later copy the lesson's name
    lastEdited.set(lesson.path);
    navigator.storage?.persist?.().catch(() => {});
  }
  const notebook = onShow();
  writing = hasEdits || hasVerdicts ? { ...lesson } : null;
  Object.assign(lesson, { base: notebook.cells, seen: textOf(notebook.cells) });
  if (isClash) await keepCopy(lesson.path, stored);
  if (writing) await write(notebookFile(lesson.path, notebook));
  writing = null;
}

// Saves until nothing is left to save, as the student may type meanwhile.
export async function save() {
  do await (saving = saving.catch(() => {}).then(() => alone(saveNow)));
  while (isEdited());
}

// A page that is closing cannot wait for the storage. It leaves its last edits and verdicts for the next page.
function leaveEdits() {
  if (!open || !(writing || isEdited() || (open.seen !== null && hasNewVerdicts()))) return;
  const { path, base, seen } = writing ?? open;
  lastKeys.set(JSON.stringify({ path, seen, base: base.map((cell) => ({ ...cell, outputs: [] })), notebook: onShow() }));
}

export async function saveLeftEdits() {
  if (!lastKeys.get()) return;
  const { notebook, ...lesson } = JSON.parse(lastKeys.get());
  put("", notebook);
  open = lesson;
  await save();
  lastKeys.set("");
}

// `onEdit` hears of an edit at once, and `onSettled` when changes have paused and are saved.
// `onOtherTabsEdit` gets the id of each cell that has been taken over from another tab.
export function keepSaved(notebookModel, onEdit, onSettled, onOtherTabsEdit) {
  [model, onAdopted] = [notebookModel, onOtherTabsEdit];
  const settle = () => save().then(onSettled);
  model.contentChanged.connect(() => {
    if (isEdited()) onEdit();
    clearTimeout(timer);
    timer = setTimeout(settle, PAUSE);
  });
  document.addEventListener("visibilitychange", settle);
  addEventListener("focus", settle);
  addEventListener("pagehide", leaveEdits);
}
