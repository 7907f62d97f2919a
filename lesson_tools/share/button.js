// The Share button. Python makes the link, but only the page knows the site's address and the cells.

const codeCells = () => lessonNotebook.widgets.filter((cell) => cell.model.type === "code"); // see cells.js

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function playerAddress(language, fragment) {
  const { baseUrl } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const address = new URL("share/play.html", new URL(baseUrl, location.href));
  return Object.assign(address, { search: `lang=${language}`, hash: fragment }).href;
}

function showLink(row, href, words) {
  const box = add(row, "input", { value: href, readOnly: true, ariaLabel: words.link, onfocus: () => box.select() });
  const copy = add(row, "button", { textContent: words.copy });
  add(row, "a", { textContent: words.open, href, target: "_blank", rel: "noopener" });
  add(row, "p", { textContent: words.holds });
  // navigator.clipboard is missing on a site with plain http.
  copy.onclick = () => (box.select(), document.execCommand("copy") && (copy.textContent = words.copied));
}

function showProblem(row, [text, id]) {
  const line = add(row, "p", { textContent: `${text} `, className: "cf-problem" });
  const cell = codeCells().find((each) => each.model.id === id);
  const onclick = () => (cell.node.scrollIntoView({ block: "center" }), cell.editor?.focus());
  if (cell) add(line, "button", { textContent: cell.model.sharedModel.source.trim().split("\n")[0], onclick });
}

function render({ model, el }) {
  const { words, language } = model.get("settings");
  el.classList.add("cf-share");
  const button = add(el, "button", { textContent: words.share });
  const panel = add(el, "div", { hidden: true });
  const title = add(add(panel, "label", { textContent: words.title }), "input", { maxLength: 60 });
  const [row, files, code] = [add(panel, "div", { role: "status" }), add(panel, "section"), add(panel, "section")];
  const ticks = {};
  let [asked, timer, sent] = [0];

  // Whatever was on show goes at once, and a late answer to an earlier question is dropped.
  const say = (text) => (asked++, clearTimeout(timer), row.replaceChildren(), add(row, "p", { textContent: text }));
  const cells = () => codeCells().map(({ model }) => [model.id, model.sharedModel.source]);
  const ask = (delay) => {
    say(words.wait);
    sent = JSON.stringify(cells());
    timer = setTimeout(() => model.send({ n: asked, cells: cells(), title: title.value.trim(), ticks }), delay);
  };
  const outdate = () => (say(words.changed), code.replaceChildren(), files.replaceChildren());
  const onEdit = () => panel.hidden || sent === JSON.stringify(cells()) || outdate();
  const show = (reply) => {
    if (reply.changed) return outdate();
    if (reply.n !== asked) return;
    const focused = files.contains(document.activeElement) && document.activeElement.name;
    for (const part of [row, code, files]) part.replaceChildren();
    reply.fragment ? showLink(row, playerAddress(language, reply.fragment), words) : showProblem(row, reply.problem);
    if (reply.code) add(code, "b", { textContent: words.code });
    const listing = reply.code && add(code, "pre", { tabIndex: 0 });
    for (const [name, text] of reply.code ?? []) listing.append(add(listing, "b", { textContent: `${name}\n` }), `${text}\n`);
    if (reply.ticks?.length) add(files, "b", { textContent: words.files }), add(files, "p", { textContent: words.tick });
    for (const [name, checked] of reply.ticks ?? []) {
      const label = add(files, "label");
      const box = add(label, "input", { type: "checkbox", name, checked, onchange: () => ((ticks[name] = box.checked), ask(0)) });
      label.append(name, reply.shrunk?.[name] ? ` (${words.shrunk} ${reply.shrunk[name].join(" × ")})` : "");
      if (name === focused) box.focus();
    }
    if (document.activeElement === button) panel.scrollIntoView({ block: "nearest" });
  };
  const home = () => codeCells().find(({ node }) => node.contains(el)).model; // which outlasts a run
  button.onclick = () => ((panel.hidden = false), (title.value = home().sharedTitle ?? ""), ask(0));
  title.oninput = () => ((home().sharedTitle = title.value), ask(400));
  const { contentChanged } = lessonNotebook.model;
  contentChanged.connect(onEdit);
  model.get("layout").on("msg:custom", show);
  return () => (contentChanged.disconnect(onEdit), model.get("layout").off("msg:custom", show));
}

export default { render };
