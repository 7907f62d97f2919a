// Saves each edit. A lesson that is only run is not saved, so a newer one can take its place.

import { saved, warning, words } from "./bar.js";

const PAUSE = 400; // ms after the last key
const MOST_EDITS = 500;

// JupyterLite falls back on memory without a word when the browser gives it no database.
function canKeepWork() {
  return new Promise((answer) => {
    const request = indexedDB.open("collide-and-follow probe");
    request.onsuccess = () => (request.result.close(), answer(true));
    request.onerror = () => answer(false);
  }).catch(() => false);
}

// Returns a function that saves now, and answers whether the work is safe.
export function keepSaved(context) {
  const { model } = context;
  const sources = () => JSON.stringify([...model.cells].map((cell) => [cell.type, cell.sharedModel.source]));
  const canKeep = canKeepWork();
  canKeep.then((can) => (warning.hidden = can));
  let [kept, stamped] = [sources(), sources()];
  let timer;
  let saving = Promise.resolve(true);

  async function saveEdits() {
    const now = sources();
    if (now !== stamped) {
      // work.py reads these times to tell which of two copies grew out of the other.
      model.setMetadata("edits", [...(model.getMetadata("edits") ?? []), Date.now()].slice(-MOST_EDITS));
      stamped = now;
    }
    if (now === kept) return true;
    const isSafe = (await context.save().then(() => true, () => false)) && (await canKeep);
    if (isSafe) kept = now;
    warning.hidden = isSafe;
    saved.textContent = isSafe ? words.saved : "";
    return isSafe;
  }

  const save = () => (saving = saving.then(saveEdits));
  model.contentChanged.connect(() => {
    // Jupyter asks before leaving a notebook that is dirty, which new outputs make it too.
    queueMicrotask(() => (model.dirty = sources() !== kept));
    if (sources() === stamped) return;
    saved.textContent = "";
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE);
  });
  document.addEventListener("visibilitychange", save);
  return save;
}
