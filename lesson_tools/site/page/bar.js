// The bar above every page: progress, where Python has got to, the buttons, and any message.

import { course, here, nameOf, words } from "./course.js";

export function make(tag, fields, ...children) {
  const element = Object.assign(document.createElement(tag), fields);
  element.append(...children); // a string goes in as text, never as HTML
  return element;
}

// An element that shows one of the words, in whichever language is open.
export function labelled(tag, word, fields = {}) {
  const element = make(tag, fields, words[word]);
  element.dataset.word = word;
  return element;
}

const names = ["stop", "showCell", "download", "load", "files", "addCell", "restore", "restart", "rename", "someoneElse"];
export const buttons = Object.fromEntries(names.map((name) => [name, labelled("button", name, { disabled: true })]));
export const exercises = make("span", { id: "course-exercises" });
export const saved = make("span", { id: "course-saved" });
export const whose = make("button", { id: "course-student", disabled: true });
const status = make("span", { id: "course-status", role: "status" });
const progress = make("progress", {});
const note = make("p", { id: "course-note", role: "status", hidden: true });
const warning = labelled("p", "notSaved", { id: "course-warning", role: "alert", hidden: true });
const home = labelled("a", "lessons", { id: "course-home" });
const { stop, showCell, download, load, ...others } = buttons;
const choices = make("div", {}, ...Object.values(others));
choices.addEventListener("click", closeMenu, true);
const menu = make("details", { id: "course-menu" }, labelled("summary", "more"), choices);
const python = make("span", { id: "course-python" }, progress, status, stop, showCell);
const row = make("nav", {}, home, exercises, python, saved, whose, download, load, menu);
const bar = make("div", { id: "course-bar" }, row, warning, note);
document.body.prepend(bar);

new ResizeObserver(() => {
  document.body.style.setProperty("--course-bar", `${bar.offsetHeight}px`);
  dispatchEvent(new Event("resize"));
}).observe(bar);
addEventListener("pointerdown", (event) => menu.contains(event.target) || (menu.open = false), true);
menu.addEventListener("keydown", (event) => event.key === "Escape" && closeMenu());
menu.addEventListener("focusout", ({ relatedTarget }) => relatedTarget && !menu.contains(relatedTarget) && (menu.open = false));
const narrow = matchMedia("(width < 1250px)");
narrow.onchange = () => (narrow.matches ? choices.prepend(download, load) : menu.before(download, load));
narrow.onchange();

// A page that has just loaded must not shut a menu that the student has opened meanwhile.
export const offerFocus = (node) => menu.open || node.focus({ preventScroll: true });

// A dialog that then opens gives the focus back to More, and not to a button that is hidden.
function closeMenu() {
  menu.open = false;
  menu.firstChild.focus();
}

// Jupyter sets a title of its own whenever it stores its state.
function retitle() {
  const title = course.lessons[here.path]?.title ?? (here.game || nameOf(here.path) || "Collide & Follow");
  if (document.querySelector("title").text !== title) document.title = title;
}
new MutationObserver(retitle).observe(document.querySelector("title"), { childList: true });

// After a move to another page.
export function relabel() {
  retitle();
  document.documentElement.lang = here.language.replace("_", "-");
  document.body.dataset.page = here.path ? "lesson" : "front";
  for (const element of document.querySelectorAll("[data-word]")) element.textContent = words[element.dataset.word];
  home.href = `?lang=${here.language}`;
  buttons.addCell.hidden = buttons.restore.hidden = !here.path;
  exercises.replaceChildren(...(here.game ? [make("strong", { title: here.game }, here.game)] : []));
}

// `state` is one of the words. `share` of the lesson has run, if that is known.
export function show(state, share) {
  showCell.hidden = state !== "ready" || !document.querySelector(".course-unfinished");
  bar.dataset.state = state;
  status.textContent = words[(status.dataset.word = showCell.hidden ? state : "unfinished")];
  stop.hidden = state !== "busy";
  progress.hidden = state === "ready" || state === "broken";
  if (share === undefined) progress.removeAttribute("value");
  else progress.value = share;
}

export const setSafe = (isSafe) => (warning.hidden = isSafe);
export const markUndownloaded = (is) => bar.classList.toggle("course-undownloaded", is);

export function tell(...parts) {
  const close = make("button", { onclick: () => tell() }, words.close);
  note.replaceChildren(...parts.map((part) => make("span", {}, part)), close);
  note.hidden = !parts.length;
}

// Only a click opens a dialog, so none takes keys that were meant for a cell.
// The answer is the label of the button that was pressed, or "" for Cancel. The last is the usual one.
export function ask(title, parts, ...labels) {
  const no = make("button", { type: "button", onclick: () => dialog.close() }, labels.length ? words.cancel : words.close);
  const answers = labels.map((value) => make("button", { value, className: value === labels.at(-1) ? "course-first" : "" }, value));
  const body = parts.map((part) => (typeof part === "string" ? make("p", {}, part) : part));
  const form = make("form", { method: "dialog" }, make("h2", {}, title), ...body, make("footer", {}, no, ...answers));
  const dialog = make("dialog", { className: "course-dialog", ariaLabel: title }, form);
  document.body.appendChild(dialog).showModal();
  return new Promise((answer) => (dialog.onclose = () => (dialog.remove(), answer(dialog.returnValue))));
}

// One line of text, or "" for Cancel.
export async function askText(title, question, value, yes) {
  const box = make("input", { value, required: true, pattern: ".*\\S.*", maxLength: 60, autocomplete: "off", ariaLabel: title });
  return (await ask(title, [question, box], yes)) && box.value.trim().replace(/\s+/g, " ");
}
