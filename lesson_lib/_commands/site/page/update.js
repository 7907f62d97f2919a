// A student's saved copy hides the site's own lesson. When that one is newer, offer to merge them.

import { addressOf, make, memo, path, tell, words } from "./bar.js";
import { inPython, store } from "./work.js";

const fetchJson = (address) => fetch(address, { cache: "no-cache" }).then((reply) => reply.json());

export async function offerUpdate(contents, context, save) {
  const done = JSON.parse(memo("updated", null));
  if (done) {
    const clashes = done.clashes.length ? [words.clashes, ...done.clashes.map((text) => make("pre", { tabIndex: 0 }, text))] : [];
    return tell(words.updated, make("a", { href: addressOf(done.backup) }, done.backup), ...clashes);
  }
  const [, folder, name] = path.match(/(.*)\/(.*)/);
  const listing = await fetchJson(`../api/contents/${folder}/all.json`).catch(() => ({ content: [] }));
  const shipped = listing.content.find((file) => file.path === path);
  if (!shipped || shipped.last_modified === context.contentsModel.last_modified) return;
  const newest = await fetchJson(`../files/${folder}/${encodeURIComponent(name)}`);
  if (`${context.model.getMetadata("handed_out")?.cells}` === `${newest.metadata.handed_out.cells}`) return;

  async function update() {
    tell(words.wait);
    if (!(await save())) return tell(words.notSaved);
    const mine = context.model.toJSON();
    const { notebook, clashes } = await inPython({ mine, newest });
    const sources = ({ cells }) => JSON.stringify(cells.map((cell) => cell.source));
    if (sources(mine) !== sources(context.model.toJSON())) return update(); // they typed meanwhile
    const backup = `${folder}/before-update/${new Date().toISOString().slice(0, 19).replace(/:/g, "")} ${name}`;
    notebook.metadata.edits = [...(mine.metadata.edits ?? []), Date.now()];
    await store(contents, { path: backup, type: "notebook", format: "json", content: mine });
    await store(contents, { path, type: "notebook", format: "json", content: notebook });
    memo("updated", JSON.stringify({ backup, clashes }));
    location.reload();
  }

  const onclick = () => update().catch((error) => tell(words.failed, error.message));
  tell(words.newer, make("button", { id: "course-update", onclick }, words.update));
}
