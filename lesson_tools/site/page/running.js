// One Python for the whole course. Cells wait their turn here, and go to it one at a time, so that
// figures answer in between, and an error in one cell costs only that cell.

import { buttons, show } from "./bar.js";
import { here, memo, words } from "./course.js";
import { makeFolder, until } from "./files.js";
import { holdingPlace, reveal } from "./layout.js";

const STUCK = 12000; // ms. By then the kernel has stopped any loop that it can stop
const FIRST_FRAME = 3000; // ms; the longest that other cells wait for the main figure

// The student's cell that is running, remembered in case it takes the tab down with it.
const unfinished = memo("running");
let skipped = unfinished.get();
let panel, isLessons;
let turn = { waiting: [] }; // replaced for each lesson and each new Python
let isStuck = false;
let isStarted = false;

export const isPythonStarted = () => isStarted;
const keyOf = (cell) => `${here.path} ${cell.model.id}`;
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

function offerToStop() {
  isStuck = true;
  show("busy");
}

// The reason shows above the cell's output, and the bar tells of it, until the cell is run again.
function markUnfinished(cell, reason) {
  cell.toggleClass("course-unfinished", Boolean(reason));
  cell.node.querySelector(".jp-Cell-outputWrapper").dataset.reason = reason || "";
}

async function watched(work, mine, ifStuck = offerToStop) {
  const timer = setTimeout(() => mine === turn && isStarted && ifStuck(), STUCK);
  const result = await work.catch(console.warn);
  clearTimeout(timer);
  if (mine === turn) isStuck = false;
  return result;
}

// What is folded away waits until it is opened.
const isDue = ({ cell, isAsked }) => isAsked || !cell.isHidden;

async function work(mine) {
  if (!mine.isBegun || mine.isWorking) return;
  mine.isWorking = true;
  while (mine === turn && mine.waiting.some(isDue)) {
    show("running", Math.max(0, 1 - mine.waiting.filter(isDue).length / mine.total));
    const [{ cell, then }] = mine.waiting.splice(mine.waiting.findIndex(isDue), 1);
    if (cell.isDisposed) continue;
    unfinished.set(isLessons(cell) ? "" : keyOf(cell));
    await watched(holdingPlace(cell, () => cell.constructor.execute(cell, panel.sessionContext)), mine);
    if (mine !== turn) return;
    unfinished.set("");
    if (cell.isDisposed) continue;
    cell.removeClass("course-waiting");
    markUnfinished(cell, cell.model.outputs.toJSON().some(({ ename }) => ename?.includes("TooSlow")) && words.stopped);
    then?.();
    if (cell.model.getMetadata("tags")?.includes("main-figure")) {
      const end = Date.now() + FIRST_FRAME;
      await until(() => Date.now() > end || mine !== turn || cell.node.querySelector("canvas[data-frame], [data-mime-type$='.error']"));
    }
  }
  mine.isWorking = false;
  if (mine === turn) show("ready");
}

// A cell that the lesson has yet to reach keeps its place, as it may need the cells above it.
export function run(cell, then) {
  markUnfinished(cell, "");
  cell.addClass("course-waiting");
  const queued = turn.waiting.find((each) => each.cell === cell);
  if (queued) queued.then = then;
  else turn.waiting.splice(turn.waiting.findLastIndex((each) => each.isAsked) + 1, 0, { cell, then, isAsked: true });
  work(turn);
}

// Clear the last lesson out of Python, and run the one that is open now, if any.
export async function runLesson() {
  const cells = here.path ? panel.content.widgets.filter((cell) => cell.model.type === "code") : [];
  const skip = cells.find((cell) => keyOf(cell) === skipped);
  const mine = (turn = { waiting: cells.filter((cell) => cell !== skip).map((cell) => ({ cell })), total: cells.length });
  skipped = "";
  if (skip) markUnfinished(skip, words.skipped);
  show(isStarted ? "running" : "loading");
  await makeFolder(here.language).catch(console.warn);
  const kernel = await until(() => !isRestarting && panel.sessionContext.session?.kernel);
  if (mine !== turn) return;
  const code = `__import__("lesson_tools.browser.kernel", fromlist=["_"]).begin("${here.language}")`;
  // If this gets no answer, the last lesson has left Python stuck or dead.
  const reply = await watched(kernel.requestExecute({ code, silent: true, stop_on_error: false }).done, mine, restart);
  if (mine !== turn) return;
  if (reply?.content.status !== "ok") return isStarted ? restart() : show("broken");
  isStarted = mine.isBegun = true;
  await pause(0);
  work(mine);
}

let isRestarting = false;
export function restart() {
  if (isRestarting) return;
  [skipped, isStuck] = [isStuck ? unfinished.get() : "", false];
  panel.sessionContext.restartKernel().catch(console.warn);
}

// A cell that is stuck, or that waits for `input`, would hold up the next lesson for ever.
export function leaveLesson() {
  const isHeldUp = isStuck || panel.node.querySelector(".jp-Stdin-input");
  turn = { waiting: [] };
  unfinished.set("");
  if (isHeldUp) restart();
}

// `isUnedited(cell)` tells the lesson's own cells, which are never skipped.
export function keepRunning(notebookPanel, isUnedited) {
  [panel, isLessons] = [notebookPanel, isUnedited];
  panel.sessionContext.statusChanged.connect(async (_, status) => {
    if (!status.endsWith("restarting") || isRestarting) return;
    [isRestarting, isStarted] = [true, false];
    runLesson();
    await until(() => ["idle", "busy"].includes(panel.sessionContext.session?.kernel?.status));
    isRestarting = false;
  });
  panel.model.cells.changed.connect(() => setTimeout(() => work(turn))); // an unfinished one may have gone
  panel.content.cellCollapsed.connect(() => work(turn));
  buttons.showCell.onclick = async () => {
    const cell = panel.content.widgets.find((each) => each.hasClass("course-unfinished"));
    await reveal(panel.content, cell);
    cell?.editor?.focus();
  };
  addEventListener("pagehide", () => isStuck || unfinished.set(""));
}
