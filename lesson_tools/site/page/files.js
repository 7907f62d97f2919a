// The student's files. They are in JupyterLite's own storage, where Python finds them too.

import { make, setSafe } from "./bar.js";
import { nameOf } from "./course.js";

export async function until(find) {
  while (!find()) await new Promise((done) => setTimeout(done, 20));
  return find();
}

// JupyterLite decodes each file's name as if it were an address. On a name such as "100% maze"
// that fails, and Python waits for an answer for ever.
const decode = decodeURIComponent;
window.decodeURIComponent = (text) => {
  try {
    return decode(text);
  } catch {
    return text;
  }
};

export const jupyter = until(() => window.jupyterapp);
const contents = jupyter.then((app) => app.serviceManager.contents);
// The store itself says what is saved. Jupyter's listings mix that with the site's own files.
const storage = contents.then(async ({ _defaultDrive }) => {
  const store = await _defaultDrive.storage;
  await store.ready();
  isLasting = store.driver() === "asyncStorage"; // IndexedDB, and not the fallback in memory
  setSafe(isSafe());
  return store;
});
const refused = new Map(); // what the storage had no room for, kept until the page closes
let isLasting = true;

export const isSafe = () => isLasting && !refused.size;

// Files are Jupyter's contents models: {path, format, content, last_modified}.
export const read = async (path) => refused.get(path) ?? (await storage).getItem(path);

export async function allFiles() {
  const found = new Map();
  await (await storage).iterate((file, path) => void (file.type === "directory" || found.set(path, { ...file, path })));
  return [...new Map([...found, ...refused]).values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

export const versionOf = (files) => JSON.stringify(files.map((file) => [file.path, file.last_modified]));

export async function makeFolder(path) {
  const drive = await contents;
  if (!path || (await drive.get(path).catch(() => null))) return;
  await makeFolder(path.replace(/\/?[^/]*$/, ""));
  await drive.save(path, { type: "directory", format: "json" });
}

export async function write(file) {
  try {
    await makeFolder(file.path.replace(/\/?[^/]*$/, ""));
    await (await contents).save(file.path, file);
    refused.delete(file.path);
  } catch {
    refused.set(file.path, { ...file, last_modified: new Date().toISOString() });
  }
  setSafe(isSafe());
}

export async function remove(path) {
  refused.delete(path);
  await (await storage).removeItem(path);
}

export async function removeAll() {
  refused.clear();
  await (await contents)._defaultDrive.clearStorage();
}

export function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (char) => char.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content) : content);
}

export const notebookIn = (file) => (file.format === "json" ? file.content : JSON.parse(new TextDecoder().decode(bytesOf(file))));
export const notebookFile = (path, content) => ({ path, type: "notebook", format: "json", content });

export const linkTo = (file, label = nameOf(file.path)) =>
  make("a", { href: URL.createObjectURL(new Blob([bytesOf(file)])), download: nameOf(file.path) }, label);

export const onSaved = async (tellOf) =>
  (await contents).fileChanged.connect((_, { newValue }) => tellOf(newValue));

// One tab at a time. Over plain http there are no locks, but a person types in only one tab.
export const alone = (action) => (navigator.locks && isLasting ? navigator.locks.request(import.meta.url.split("?")[0], action) : action());
