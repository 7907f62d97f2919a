// The front page, shown over the notebook so that Python can load behind it.

import { make } from "./bar.js";
import { addressOf, course, fetchFile, here, nameOf, words } from "./course.js";
import { allFiles, notebookIn } from "./files.js";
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
  front.focus({ preventScroll: true });
  showProgress();
}

export async function showProgress() {
  const files = new Map((await allFiles()).map((file) => [file.path, file]));
  for (const card of inside.querySelectorAll("[data-path]")) {
    const { path } = card.dataset;
    const marks = marksOf(path, files.has(path) ? notebookIn(files.get(path)).cells : []);
    const twin = [...files.keys()].find((other) => other !== path && course.lessons[other] && nameOf(other) === nameOf(path));
    card.querySelector(".marks").replaceChildren(...marks, ...(twin ? [make("small", {}, words.otherLanguage)] : []));
  }
  const begun = [...files.values()].filter((file) => course.lessons[file.path]);
  const last = lastEdited.get() || begun.sort((a, b) => (a.last_modified < b.last_modified ? 1 : -1))[0]?.path;
  const [onward, start] = [inside.querySelector(".continue"), inside.querySelector(".start")];
  if (!onward) return;
  onward.hidden = !course.lessons[last];
  start.classList.toggle("first", onward.hidden);
  if (!onward.hidden) Object.assign(onward, { href: addressOf(last), textContent: `${words.continue}: ${course.lessons[last].title}` });
}
