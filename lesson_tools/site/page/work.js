// The buttons that deal with saved work. work.py does the thinking, in a Python of its own, so that
// they go on working when the lesson's Python is stuck or cannot see the files.

import { ask, askText, buttons, make, markUndownloaded, saved, tell, whose } from "./bar.js";
import { addressOf, course, fill, here, isBackup, isCopy, languages, memo, nameOf, shipped, words } from "./course.js";
import { allFiles, alone, isSafe, linkTo, onSaved, read, remove, removeAll, versionOf, write } from "./files.js";
import { runLesson } from "./running.js";
import { isEdited, lastEdited, lastKeys, put, save } from "./saving.js";

const student = memo("student", "localStorage");
const downloaded = memo("downloaded", "localStorage"); // which version of the files that was
const otherTabs = new BroadcastChannel(new URL("..", import.meta.url).href);
let reopen;

function inPython(request) {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  return new Promise((done, fail) => {
    worker.onmessage = ({ data }) => (data.failure ? fail(new Error(data.failure)) : done(data));
    worker.onerror = (event) => fail(new Error(event.message ?? "worker.js"));
    worker.postMessage(request);
  }).finally(() => worker.terminate());
}

const myFiles = () => save().then(allFiles);
const linked = (path) => (path.endsWith(".ipynb") ? make("a", { href: addressOf(path) }, path) : path);
const listed = (word, parts) => (parts.length ? [words[word], ...parts] : []);

export async function showSaved() {
  const files = await allFiles();
  const isAhead = files.length > 0 && versionOf(files) !== downloaded.get();
  markUndownloaded(isAhead);
  whose.textContent = student.get() || words.name;
  whose.title = student.get() ? fill(words.whose, { name: student.get() }) : words.whyName;
  saved.textContent = files.length && isSafe() && !isEdited() ? words[isAhead ? "undownloaded" : "downloaded"] : "";
  return isAhead;
}

// Let Python change the files. If the student types meanwhile, it starts again from their edits.
async function change(request, isWanted = () => true) {
  tell(words.wait);
  const files = await myFiles();
  const outcome = await inPython({ ...request, files });
  if (!(await isWanted(outcome))) return tell();
  await save();
  const isDone = await alone(async () => {
    if (versionOf(await allFiles()) !== versionOf(files)) return false;
    for (const file of outcome.write) await write(file);
    return true;
  });
  if (!isDone) return change(request);
  const isInUse = ({ path }) => path === here.path || !path.endsWith(".ipynb");
  if (!here.path || outcome.write.some(isInUse)) await reopen();
  return outcome;
}

// One action at a time, and a failure is told.
let isBusy = false;
const inTurn = (action) => async () => {
  if (isBusy) return;
  isBusy = true;
  await action().catch((error) => tell(words.failed, error.message));
  isBusy = false;
  showSaved();
};

async function askName(yes) {
  const name = await askText(words.name, words.whyName, student.get(), yes);
  if (name) student.set(name);
  showSaved();
  return name;
}

async function download() {
  if (!(await myFiles()).length) return tell(words.nothing);
  if (!student.get() && !(await askName(words.downloadIt))) return;
  tell(words.wait);
  const files = await myFiles();
  const { name, zip } = await inPython({ job: "pack", files, student: student.get() });
  const link = linkTo({ path: name, format: "base64", content: zip });
  tell(words.file, link);
  link.click();
  downloaded.set(versionOf(files));
}

const isSameName = (a, b) => a.localeCompare(b, undefined, { sensitivity: "base" }) === 0;

async function load(archive, fileName) {
  const request = { job: "unpack", archive, name: fileName, language: here.language, languages };
  let isSwitch = false;
  const outcome = await change(request, async ({ student: theirs }) => {
    const names = { mine: student.get(), theirs };
    if (!names.mine || !theirs || isSameName(names.mine, theirs)) return true;
    const [join, start] = [fill(words.join, names), fill(words.startAs, names)];
    const answer = await ask(words.load, [fill(words.otherName, names)], join, start);
    isSwitch = answer === start;
    return answer === join;
  });
  if (isSwitch && (await clearForSomeoneElse())) return reopen().then(() => load(archive, fileName));
  if (!outcome) return;
  const { loaded, beside, swaps, damaged, refused, student: name } = outcome;
  if (refused) return tell(words[refused]);
  if (!student.get()) student.set(name);
  const parts = [...listed("loaded", loaded.map(linked)), ...listed("beside", beside.map(linked)), ...listed("differs", swaps.map(swapButton))];
  tell(...(parts.length ? parts : [words.same]), ...listed("damaged", damaged));
}

// The new picture or level takes the name, and the old one becomes the copy.
function swapButton([path, copy]) {
  const onclick = inTurn(async () => {
    const [old, newer] = await Promise.all([path, copy].map(read));
    for (const [place, { format, content }] of [[path, newer], [copy, old]]) await write({ path: place, type: "file", format, content });
    button.replaceWith(fill(words.replaced, { name: nameOf(path), copy: nameOf(copy) }));
    runLesson(); // so that its game reads the new file
  });
  const button = make("button", { onclick }, fill(words.replace, { name: nameOf(path) }));
  return button;
}

// `job` is "update" or "restore".
async function renew(job) {
  const { path } = here;
  const { backup, clashes } = await change({ job, path, newest: await shipped(here.given), time: Date.now() - new Date().getTimezoneOffset() * 60000 });
  if (!backup) return tell(words.whole);
  tell(words[`${job}d`], linked(backup), ...listed("clashes", clashes.map((text) => make("pre", { tabIndex: 0 }, text))));
}

export const offerUpdate = () => tell(words.newer, make("button", { id: "course-update", onclick: inTurn(() => renew("update")) }, words.update));

function fileRow(file) {
  const { path } = file;
  const kind = isBackup(path) ? words.backup : isCopy(path) ? words.copy : "";
  const facts = [course.words[path.split("/")[0]]?.language, new Date(file.last_modified).toLocaleString(document.documentElement.lang)];
  const about = make("div", {}, make("b", {}, nameOf(path)), ...(kind ? [make("mark", {}, kind)] : []), make("small", {}, facts.filter(Boolean).join(" · ")));
  const view = path.endsWith(".ipynb")
    ? make("a", { href: addressOf(path), onclick: () => row.closest("dialog").close() }, words.open)
    : make("button", { type: "button", onclick: () => ask(nameOf(path), [preview(file)]) }, words.open);
  const onclick = async () => {
    if (!(await ask(words.delete, [fill(words.sureDelete, { name: nameOf(path) })], words.delete))) return;
    if (path === here.path) put("");
    await remove(path);
    row.remove();
    if (!here.path || path === here.path) await reopen();
    showSaved();
  };
  const row = make("li", {}, about, view, linkTo(file, words.downloadIt), make("button", { type: "button", onclick }, words.delete));
  return row;
}

// Never as a page of its own, where a file's HTML would run.
function preview(file) {
  const { href } = linkTo(file);
  if (/\.(gif|png|jpe?g|webp)$/i.test(file.path)) return make("img", { src: href, alt: nameOf(file.path) });
  const text = make("pre", { tabIndex: 0 });
  fetch(href).then(async (reply) => (text.textContent = (await reply.text()).slice(0, 100000)));
  return text;
}

async function listFiles() {
  const rows = (await myFiles()).map(fileRow);
  ask(words.files, [rows.length ? make("ul", {}, ...rows) : words.noFiles]);
}

// Whether the browser is now empty.
async function clearForSomeoneElse() {
  await save();
  if (await showSaved()) {
    if (!(await ask(words.someoneElse, [words.downloadFirst], words.download))) return;
    await download();
    if (await showSaved()) return;
  }
  if ((await allFiles()).length && !(await ask(words.someoneElse, [words.sureClear], words.clear))) return;
  await save();
  if (await showSaved()) return clearForSomeoneElse(); // another tab has saved more since
  otherTabs.postMessage("cleared");
  put("");
  await removeAll();
  for (const each of [student, downloaded, lastEdited, lastKeys]) each.set("");
  return true;
}

// A new page has a new Python, and nothing to undo.
function startAfresh() {
  put("");
  location.replace(`?lang=${here.language}`);
}

// `openAgain()` shows the open page as it is now stored.
export function offerWork(openAgain) {
  reopen = openAgain;
  otherTabs.onmessage = startAfresh;
  addEventListener("storage", showSaved); // another tab may have changed the name
  const chooser = make("input", { type: "file" }); // with `accept`, an iPad greys out notebooks
  chooser.onchange = inTurn(async () => {
    const [file] = chooser.files;
    if (!file) return;
    const archive = new Uint8Array(await file.arrayBuffer());
    chooser.value = "";
    await load(archive, file.name);
  });
  buttons.load.onclick = () => isBusy || chooser.click();
  buttons.download.onclick = inTurn(download);
  buttons.files.onclick = listFiles;
  buttons.rename.onclick = whose.onclick = () => askName(words.keep);
  buttons.someoneElse.onclick = inTurn(async () => (await clearForSomeoneElse()) && startAfresh());
  buttons.restore.onclick = inTurn(async () => (await ask(words.restore, [words.sureRestore], words.restoreIt)) && renew("restore"));
  onSaved((file) => {
    if (file?.type === "file" && file.content && file.path.endsWith(".gif") && !isBusy) tell(words.file, linkTo(file));
    if (file?.type === "file") showSaved();
  });
}
