// The bar above a lesson: where Python has got to, the two buttons, and any message.

import everyLanguage from "./words.js";

export const path = new URLSearchParams(location.search).get("path") ?? "";
export const languages = Object.keys(everyLanguage);
export const language = languages.find((code) => path.startsWith(`${code}/`)) ?? "en";
export const words = everyLanguage[language];

export function make(tag, fields, ...children) {
  const element = Object.assign(document.createElement(tag), fields);
  element.append(...children); // a string goes in as text, never as HTML
  return element;
}

export const addressOf = (notebook) => `?path=${notebook.split("/").map(encodeURIComponent).join("/")}`;

const status = make("span", { id: "course-status", role: "status" });
const progress = make("progress", {});
const note = make("p", { id: "course-note", role: "status", hidden: true });
export const warning = make("p", { id: "course-warning", role: "alert", hidden: true }, words.notSaved);
export const saved = make("span", { id: "course-saved", title: words.kept });
export const stop = make("button", { hidden: true }, words.stop);
export const download = make("button", { disabled: true }, words.download);
export const load = make("button", { disabled: true }, words.load);
const home = make("a", { href: `../../${language}.html` }, `← ${words.lessons}`);
const row = make("nav", {}, home, progress, status, stop, saved, download, load);
const bar = make("div", { id: "course-bar", lang: language }, row, warning, note);
document.body.prepend(bar);
new ResizeObserver(() => {
  document.body.style.setProperty("--course-bar", `${bar.offsetHeight}px`);
  dispatchEvent(new Event("resize"));
}).observe(bar);

// `state` is one of the words. `share` of the lesson has run, if that is known.
export function show(state, share) {
  bar.dataset.state = state;
  status.textContent = words[state];
  stop.hidden = state !== "busy";
  progress.hidden = state === "ready";
  if (share === undefined) progress.removeAttribute("value");
  else progress.value = share;
}

export function tell(...parts) {
  const close = make("button", { onclick: () => tell() }, words.close);
  note.replaceChildren(...parts.map((part) => make("span", {}, part)), close);
  note.hidden = !parts.length;
}

// Some browsers refuse storage to a page. Nothing here is worth stopping for.
export function memo(name, value) {
  const key = `${location.pathname} ${path} ${name}`;
  try {
    const before = sessionStorage.getItem(key);
    if (value) sessionStorage.setItem(key, value);
    else sessionStorage.removeItem(key);
    return before;
  } catch {
    return null;
  }
}
