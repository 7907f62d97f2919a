// The front page, shown over the notebook so that Python can load behind it.

import { askText, make, offerFocus } from "./bar.js";
import { addressOf, course, fetchFile, gameFor, here, isBackup, nameOf, shipped, words } from "./course.js";
import { allFiles, alone, notebookFile, notebookIn, write } from "./files.js";
import { marksOf } from "./progress.js";
import { lastEdited } from "./saving.js";

export const front = make("div", { id: "course-front", tabIndex: -1 });
const inside = front.attachShadow({ mode: "open" }); // keeps Jupyter's styles out
document.body.append(front);
let shown;

export async function showFront() {
  const code = course.fronts.includes(here.language) ? here.language : course.first;
  if (shown !== code) {
    const reply = await fetchFile(`../../${code}.html`);
    const style = await (await fetchFile("front.css")).text();
    const { body } = new DOMParser().parseFromString(await reply.text(), "text/html");
    for (const image of body.querySelectorAll("img")) image.src = new URL(image.getAttribute("src"), reply.url);
    for (const link of body.querySelectorAll("a")) link.href = new URL(link.getAttribute("href"), reply.url);
    inside.replaceChildren(make("style", {}, style), ...body.children);
    shown = code;
  }
  offerFocus(front);
  showProgress();
}

// A lesson is finished when its core is, whatever is left under Going further.
function showMarks(card, cells, note) {
  const marks = marksOf(card.dataset.path, cells);
  const [core, further] = [false, true].map((is) => marks.filter((mark) => "further" in mark.dataset === is));
  const isFinished = core.length > 0 && core.every((mark) => mark.dataset.state === "passed");
  card.toggleAttribute("data-finished", isFinished);
  const extra = further.length ? make("p", {}, words.further, ...further) : "";
  card.querySelector(".marks").replaceChildren(isFinished ? make("strong", {}, words.finished) : "", ...core, extra, note ? make("small", {}, note) : "");
}

export async function showProgress() {
  const files = new Map((await allFiles()).map((file) => [file.path, file]));
  for (const card of inside.querySelectorAll("[data-path]")) {
    const { path } = card.dataset;
    const twin = [...files.keys()].find((other) => other !== path && course.lessons[other] && nameOf(other) === nameOf(path));
    showMarks(card, files.has(path) ? notebookIn(files.get(path)).cells : [], twin && words.otherLanguage);
  }
  const [onward, start, list] = [".continue", ".start", ".games"].map((part) => inside.querySelector(part));
  if (!onward) return;
  const games = gamesIn([...files.values()]);
  list.hidden = !games.size;
  list.lastElementChild.replaceChildren(...[...games].map(([path, title]) => make("a", { href: addressOf(path) }, title)));
  const titleOf = (path) => games.get(path) ?? course.lessons[path]?.title;
  const begun = [...files.values()].filter((file) => titleOf(file.path));
  const last = lastEdited.get() || begun.sort((a, b) => (a.last_modified < b.last_modified ? 1 : -1))[0]?.path;
  onward.hidden = !titleOf(last);
  start.classList.toggle("first", onward.hidden);
  if (!onward.hidden) Object.assign(onward, { href: addressOf(last), textContent: `${words.continue}: ${titleOf(last)}` });
}

// A game that New game has made, or that has come from a laptop under a name of its own.
export function gameTitle(path, { metadata }) {
  if (!metadata?.game || course.lessons[path] || isBackup(path)) return "";
  return `${metadata.title || nameOf(path).replace(/( \(\d+\))?\.ipynb$/, "")}${path.match(/( \(\d+\))\.ipynb$/)?.[1] ?? ""}`;
}

function gamesIn(files) {
  const titles = files.filter(({ path }) => path.endsWith(".ipynb")).map((file) => [file.path, gameTitle(file.path, notebookIn(file))]);
  return new Map(titles.filter(([, title]) => title));
}

// The name is kept as it was typed. The file's name has only what every system takes.
export async function newGame() {
  const wanted = await askText(words.newGame, words.gameName, "", words.newGame);
  if (!wanted) return;
  const starter = await shipped(gameFor(here.language));
  return alone(async () => {
    const files = await allFiles();
    const taken = [...gamesIn(files).values(), ...files.map(({ path }) => path)].map((each) => each.toLowerCase());
    for (let number = 1; ; number++) {
      const title = number > 1 ? `${wanted} ${number}` : wanted;
      const path = `${here.language}/${["game", ...(title.normalize().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])].join("_")}.ipynb`;
      if ([title, path].some((each) => taken.includes(each.toLowerCase()))) continue;
      await write(notebookFile(path, { ...starter, metadata: { ...starter.metadata, title } }));
      return path;
    }
  });
}
