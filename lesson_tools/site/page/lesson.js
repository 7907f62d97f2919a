// The site is one page, with one notebook and one Python. This moves it from lesson to lesson.

import { buttons, exercises, make, offerFocus, relabel, saved, show, tell, whose } from "./bar.js";
import { fitCells, scrollerOf } from "./cells.js";
import { addressOf, course, encoded, fetchFile, fill, gameFor, here, isCopy, languages, nameOf, readAddress, reloadIfOutOfDate, shipped, words } from "./course.js";
import { allFiles, isSafe, jupyter, notebookIn, read } from "./files.js";
import { gameTitle, newGame, showFront, showProgress } from "./front.js";
import { reveal, revealHeading } from "./layout.js";
import { findMissing } from "./missing.js";
import { marksOf, sourceOf } from "./progress.js";
import { isPythonStarted, keepRunning, leaveLesson, restart, run, runLesson } from "./running.js";
import { isEdited, keepSaved, lastEdited, onShow, put, save, saveLeftEdits } from "./saving.js";
import { offerUpdate, offerWork, showSaved } from "./work.js";

const LOOK_FOR_MISSING = 15000; // ms
const SLOW = 120000; // ms

let lessonsOwn = new Map(); // the source of each cell, as the site has it
let moves = 0;

function tellOf(error) {
  if (error.missing) tell(fill(words.missing, { file: error.missing }));
  else tell(words.failed, error.message);
}

async function watchTheStart() {
  for (let waited = 0; !isPythonStarted(); waited += LOOK_FOR_MISSING) {
    const missing = waited && (await findMissing());
    if (isPythonStarted()) return;
    if (missing) return show("broken"), tellOf({ missing });
    if (waited >= SLOW) return show("slow");
    await new Promise((done) => setTimeout(done, LOOK_FOR_MISSING));
  }
}

// The notebook's own file is blank, and is never saved.
async function openNotebook() {
  const app = await jupyter;
  await app.started;
  const panel = await app.commands.execute("docmanager:open", { path: course.blank, factory: "Notebook", options: { ref: "_noref" } });
  await panel.context.ready;
  const { resolver } = panel.content.rendermime;
  const ordinary = resolver.getDownloadUrl.bind(resolver);
  resolver.getDownloadUrl = async (path) => {
    if (path.endsWith(".ipynb")) return addressOf(decodeURIComponent(path));
    return path.endsWith(".md") ? `../files/${path}.html` : ordinary(path);
  };
  const runAdopted = (id) => here.path && panel.content.widgets.filter(({ model }) => model.id === id && model.type === "code").forEach((cell) => run(cell));
  keepSaved(panel.model, () => (saved.textContent = ""), refresh, runAdopted);
  panel.node.inert = true; // `move` will replace the cells that this shows, and the cursor with them
  await saveLeftEdits().catch(tellOf);
  keepRunning(panel, (cell) => lessonsOwn.get(cell.model.id) === cell.model.sharedModel.source);
  fitCells(app, panel.content, () => lessonsOwn);
  offerWork(() => move({ scroll: scrollerOf(panel.content).scrollTop }));
  buttons.stop.onclick = buttons.restart.onclick = restart;
  for (const button of [...Object.values(buttons), whose]) button.disabled = false;
  return panel;
}

async function refresh() {
  const { content } = await opened;
  showSaved();
  if (!here.path) return showProgress();
  const toCell = (mark) => reveal(content, content.widgets.find((cell) => cell.model.id === mark.dataset.cell));
  const marks = marksOf(here.path, onShow().cells);
  const isSame = here.game || marks.map((mark) => mark.title).join() === [...exercises.children].map((mark) => mark.title).join();
  if (!isSame) exercises.replaceChildren(...marks.map((mark) => make("button", { title: mark.title, onclick: () => toCell(mark) }, mark)));
}

// What a student should know about the copy of a lesson that has opened.
async function remark(path, mine, newest) {
  const stampOf = (notebook) => `${notebook.metadata?.handed_out?.cells}`;
  const twins = languages.map((code) => `${code}/${nameOf(path)}`).filter((other) => other !== path);
  const [twin] = (await Promise.all(twins.map(read))).filter(Boolean);
  if (path !== here.path) return;
  if (isCopy(path) && !here.game) tell(words.isCopy);
  else if (mine && newest && stampOf(mine) !== stampOf(newest)) offerUpdate();
  else if (twin && !mine) tell(words.inOtherLanguage, make("a", { href: addressOf(twin.path) }, course.lessons[twin.path]?.title ?? twin.path));
}

// Show what the address asks for.
async function move({ scroll = 0 } = {}) {
  const [number, { path }] = [++moves, readAddress()];
  here.game = "";
  relabel();
  tell();
  show(isPythonStarted() ? "running" : "loading");
  if (!path) showFront().catch(tellOf);
  const fetching = course.lessons[path] && shipped(path).catch((error) => error);
  const panel = await opened;
  await save();
  if (number > 1) await fetchFile("course.json").then((reply) => reply.json()).then(reloadIfOutOfDate, console.warn);
  const file = path && (await read(path));
  const mine = file && notebookIn(file);
  const game = mine ? gameTitle(path, mine) : "";
  const given = game ? gameFor(here.language) : path;
  const fetched = await (game && course.lessons[given] ? shipped(given).catch((error) => error) : fetching);
  if (number !== moves) return;
  if (isEdited()) return move({ scroll });
  const newest = fetched?.cells && fetched;
  Object.assign(here, { given, game });
  relabel();
  leaveLesson();
  panel.content.mode = "command"; // or the new first cell opens for editing
  lessonsOwn = new Map(newest?.cells.map((cell) => [cell.id, sourceOf(cell)]));
  buttons.restore.hidden = !newest;
  panel.content.rendermime.resolver.path = path;
  if (mine || newest) put(path, mine || newest, Boolean(mine));
  else put("");
  panel.node.inert = false;
  if (path && !mine && !newest) {
    history.replaceState(null, "", `?lang=${here.language}`);
    await move();
    return fetched ? tellOf({ missing: `files/${encoded(path)}` }) : tell(fill(words.noSuchLesson, { name: path }));
  }
  if (newest) lastEdited.set(path);
  if (path) {
    offerFocus(Object.assign(scrollerOf(panel.content), { tabIndex: -1, scrollTop: scroll }));
    if (scroll) setTimeout(() => number === moves && (scrollerOf(panel.content).scrollTop = scroll), 300); // once the prose has its height
    await remark(path, mine, newest);
  }
  if (number !== moves) return;
  refresh();
  runLesson();
}

// The part of the address for a link to a lesson or to a front page. Null for any other link.
function withinCourse(link) {
  if (link.origin !== location.origin || link.download || link.getAttribute("href")[0] === "#") return null;
  if (link.pathname.replace(/index\.html$/, "") === location.pathname.replace(/index\.html$/, "")) return link.search;
  if (link.hreflang) return `?lang=${link.hreflang}`;
  const [, lesson] = link.getAttribute("href").match(/^([^/]+\.ipynb)(#|$)/) ?? []; // not yet resolved
  return lesson ? addressOf(`${here.language}/${decodeURIComponent(lesson)}`) : null;
}

async function follow(event) {
  if (event.composedPath()[0].matches?.(".new-game")) return newGame().then((path) => path && goTo(addressOf(path)), tellOf);
  const link = event.composedPath().find((node) => node.matches?.("a[href]"));
  if (!link) return;
  const address = withinCourse(link);
  if (link.getAttribute("href")[0] === "#") opened.then(({ content }) => revealHeading(content, link.hash));
  const isInLesson = link.closest(".jp-RenderedHTMLCommon") && link.getAttribute("href")[0] !== "#";
  if (isInLesson) event.stopPropagation(); // or Jupyter would look for its editor, which is not here
  if (address === null && isInLesson) link.target = "_blank";
  if (address === null || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (address !== location.search) goTo(address);
}

function goTo(address) {
  history.replaceState({ scroll: document.querySelector(".jp-WindowedPanel-outer")?.scrollTop }, "");
  history.pushState(null, "", address);
  move().catch(tellOf);
}

const opened = openNotebook();
let hasWork = false;
setInterval(async () => isSafe() || (hasWork = (await allFiles()).length > 0 && (await showSaved())), 1000);
addEventListener("beforeunload", (event) => !isSafe() && (hasWork || isEdited()) && event.preventDefault());
document.addEventListener("click", follow, true);
addEventListener("popstate", ({ state }) => {
  const before = { ...here };
  const { path, language } = readAddress();
  if (path !== before.path || language !== before.language) move(state ?? {}).catch(tellOf);
});
addEventListener("pageshow", (event) => event.persisted && location.reload()); // its Python has gone
watchTheStart();
move().catch(tellOf);
