// What the site holds, which part of it is open, and the few things that the browser remembers.

export async function fetchFile(address) {
  const url = new URL(address, import.meta.url);
  const reply = await fetch(url, { cache: "no-cache" }).catch(() => null);
  if (!reply?.ok) throw Object.assign(new Error(url.pathname), { missing: url.pathname });
  return reply;
}

// A value kept for this site: by default until the tab closes. Some browsers refuse both stores.
const inMemory = new Map();
export function memo(name, store = "sessionStorage") {
  const key = `${new URL("..", import.meta.url).pathname} ${name}`;
  return {
    get() {
      try {
        return window[store].getItem(key) ?? "";
      } catch {
        return inMemory.get(key) ?? "";
      }
    },
    set(value) {
      try {
        window[store].setItem(key, value);
      } catch {
        inMemory.set(key, value);
      }
    },
  };
}

// See pages.py for what is in it.
export const course = await (await fetchFile("course.json")).json();

// The browser may have kept this page from before the site was rebuilt. It reloads only once, in
// case a proxy keeps the old page too.
export async function reloadIfOutOfDate({ version }) {
  const reloadedFor = memo("version");
  if (version === new URL(import.meta.url).searchParams.get("v")) return reloadedFor.set("");
  if (reloadedFor.get() === version) return;
  reloadedFor.set(version);
  location.reload();
  await new Promise(() => {});
}
await reloadIfOutOfDate(course);

export const languages = Object.keys(course.words);
export const words = {}; // in the language of what is open
// There is no path on the front page. `given` is the site's own file that the open one began as.
export const here = { path: "", language: "", given: "", game: "" };

export function readAddress() {
  const asked = new URLSearchParams(location.search);
  const path = asked.get("path") ?? "";
  const language = [path.split("/")[0], asked.get("lang"), course.first].find((code) => languages.includes(code));
  Object.assign(words, course.words[language]);
  return Object.assign(here, { path, language });
}
readAddress();

export const encoded = (path) => path.split("/").map(encodeURIComponent).join("/");
export const addressOf = (path) => `?path=${encoded(path)}`;
export const nameOf = (path) => path.split("/").pop();
export const fill = (text, fields) => text.replace(/\{(\w+)\}/g, (_, name) => fields[name]);

// The site's own copy of a lesson, without the student's work.
export const shipped = async (path) => (await fetchFile(`../files/${encoded(path)}`)).json();
export const gameFor = (code) => `${course.fronts.includes(code) ? code : course.first}/${course.game}`;

export const isBackup = (path) => path.includes(`/${course.backups}/`);
export const isCopy = (path) => !course.lessons[path] && (isBackup(path) || / \(\d+\)(\.\w+)?$/.test(path));
