// Download my work, and Load my work. work.py does the thinking, in a Python of its own, so that
// both go on working when the lesson's Python is stuck or cannot see the files.

import { addressOf, download, language, languages, load, make, memo, path, tell, warning, words } from "./bar.js";

export function inPython(request) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise((done, fail) => {
    worker.onmessage = ({ data }) => (data.failure ? fail(new Error(data.failure)) : done(data));
    worker.onerror = (event) => fail(new Error(event.message));
    worker.postMessage(request);
  }).finally(() => worker.terminate());
}

// Every file that this browser has stored, as Jupyter's contents models.
async function storedFiles(contents, folder) {
  const listing = await fetch(`../api/contents/${folder}/all.json`);
  const shipped = listing.ok ? (await listing.json()).content : [];
  const found = [];
  for (const { path, type, last_modified } of (await contents.get(folder, { content: true })).content) {
    if (type === "directory") {
      found.push(...(await storedFiles(contents, path)));
    } else if (!shipped.some((file) => file.path === path && file.last_modified === last_modified)) {
      const { format, content } = await contents.get(path, { content: true });
      found.push({ path, format, content });
    }
  }
  return found;
}

export async function store(contents, file) {
  const [, folder, name] = file.path.match(/(.*)\/(.*)/);
  await contents.get(folder).catch(() => store(contents, { path: folder, type: "directory", format: "json", content: null }));
  await contents.save(file.path, { ...file, name });
}

function offer(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
  const link = make("a", { href: URL.createObjectURL(new Blob([bytes])), download: name }, name);
  tell(words.file, link);
  return link;
}

function report({ loaded, beside, damaged, refused }) {
  const list = (key, paths) => (paths.length ? [words[key], ...paths.map(linked)] : []);
  const linked = (path) => (path.endsWith(".ipynb") ? make("a", { href: addressOf(path) }, path) : path);
  if (refused) return tell(words[refused]);
  const parts = [...list("loaded", loaded), ...list("beside", beside)];
  tell(...(parts.length ? parts : [words.same]), ...(damaged.length ? [words.damaged, ...damaged] : []));
}

export function offerWork(contents, context, save) {
  async function myFiles() {
    const isSafe = await save();
    const files = (await Promise.all(languages.map((code) => storedFiles(contents, code)))).flat();
    const onShow = { path, format: "json", content: context.model.toJSON() };
    return isSafe ? files : [...files.filter((file) => file.path !== path), onShow];
  }

  const patiently = (action) => async () => {
    download.disabled = load.disabled = true;
    tell(words.wait);
    await action().catch((error) => tell(words.failed, error.message));
    download.disabled = load.disabled = false;
  };

  download.onclick = patiently(async () => {
    const files = await myFiles();
    if (!files.length) return tell(words.nothing);
    offer("my-work.zip", (await inPython({ files })).zip).click();
  });

  const chooser = make("input", { type: "file", accept: ".zip" });
  load.onclick = () => chooser.click();
  chooser.onchange = patiently(async () => {
    const archive = new Uint8Array(await chooser.files[0].arrayBuffer());
    chooser.value = "";
    const { write, ...outcome } = await inPython({ files: await myFiles(), archive, language, languages });
    for (const file of write) await store(contents, file);
    if (!outcome.loaded.includes(path)) return report(outcome);
    if (!warning.hidden) return context.revert().then(() => report(outcome)); // a reload would lose it
    memo("report", JSON.stringify(outcome));
    location.reload();
  });

  const earlier = memo("report", null);
  if (earlier) report(JSON.parse(earlier));
  download.disabled = load.disabled = false;

  // There is no file browser, so hand over each map and GIF that a figure saves.
  contents.fileChanged.connect(async (_, { type, newValue }) => {
    if (type !== "save" || !/\.(gif|txt)$/.test(newValue.path)) return;
    const { format, content } = await contents.get(newValue.path, { content: true, format: "base64" });
    if (content && format === "base64") offer(newValue.path.split("/").pop(), content);
  });
}
