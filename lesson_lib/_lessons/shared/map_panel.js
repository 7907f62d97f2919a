// The page's end of map_panel.py. An answer is {message, failed, choices, text?, replace?}.
// Python may also send {files, chosen} for the menu, or {note, failed} for the title's line.
// Text and files are measured here, because too large a message would close Jupyter's socket.

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function render({ model, el }) {
  const { words, mostBytes, largestBlank } = model.get("settings");
  const field = (tag, label, properties) => {
    const element = make(tag, { title: label, spellcheck: false, ...properties });
    element.setAttribute("aria-label", label);
    return element;
  };
  const side = (label, value) =>
    field("input", label, { type: "number", min: 2, max: largestBlank, value });
  const text = field("textarea", words.hint, { placeholder: words.hint });
  const [width, height] = [side(words.width, 20), side(words.height, 12)];
  const name = field("input", words.name, { type: "text", value: "my_map.txt" });
  const file = make("input", { type: "file", hidden: true });
  const choices = make("div", { className: "cf-map-row cf-map-choices" });
  const preview = make("img", { alt: words.preview });
  let offered, labels;
  const status = make("p", { className: "cf-map-status" });
  status.setAttribute("role", "status");

  const note = make("span", { className: "cf-map-note" });
  const files = field("select", words.files, {});
  const question = make("div", { className: "cf-map-row" });
  let listed;

  function receive(news) {
    if ("files" in news) return list(news);
    if (!("note" in news)) return show(news);
    note.textContent = news.note;
    note.classList.toggle("cf-map-failed", news.failed);
    askForFiles();
  }
  function show(answer) {
    status.textContent = answer.message;
    status.classList.toggle("cf-map-failed", Boolean(answer.failed));
    if (answer.text) text.value = answer.text;
    if (answer.choices) offer(answer.choices);
    question.replaceChildren(...(answer.replace ? replaceOrCancel(answer.replace) : []));
  }
  function replaceOrCancel(existing) {
    const replace = () => (ask({ action: "save", typed: existing, replace: true }), save.focus());
    const cancel = () => (show({ message: "" }), name.focus());
    return [button(words.replace, replace), button(words.cancel, cancel)];
  }
  // The menu is rebuilt only if it has changed, as it may be open.
  function list({ files: names, chosen }) {
    chosen ??= files.value;
    if (listed !== (listed = JSON.stringify(names))) {
      const options = names.map((each) => new Option(each, each));
      files.replaceChildren(...(names.length ? options : [new Option(words.noFiles, "")]));
    }
    if (names.includes(chosen)) files.value = chosen;
    open.disabled = !names.length;
  }
  const askForFiles = () => panel.open && model.send({ action: "list" });
  // The boxes are rebuilt only for a new map, so that a tick keeps the focus.
  function offer({ layers = [], layer, symbols = [], preview: png }) {
    const kind = JSON.stringify([layers, layer, symbols.map(({ text, count }) => [text, count])]);
    if (kind !== offered) {
      offered = kind;
      const menu = field("select", words.layer, { onchange: () => ask({ action: "layer", layer: menu.value }) });
      menu.append(...layers.map((name) => new Option(name, name)));
      menu.selectedIndex = layers.indexOf(layer);
      const ticked = () => symbols.filter((_, i) => boxes[i].checked).map(({ text }) => text);
      const onchange = () => ask({ action: "tick", walls: ticked() });
      const boxes = symbols.map(({ isWall }) => make("input", { type: "checkbox", checked: isWall, onchange }));
      labels = symbols.map(({ label, count }, i) => make("label", {}, boxes[i], make("code", {}, label), `× ${count}`));
      const use = button(words.walls, () => ask({ action: "walls", walls: ticked() }));
      const ticks = make("div", { className: "cf-map-row cf-map-ticks" }, ...labels);
      choices.replaceChildren(
        ...(layers.length ? [make("label", {}, `${words.layer} `, menu)] : []),
        ...(symbols.length ? [preview, make("div", {}, make("b", {}, words.which), ticks, use)] : []),
      );
    }
    symbols.forEach(({ tint }, i) => labels[i].style.setProperty("--tint", tint));
    if (png) preview.src = `data:image/png;base64,${png}`;
  }
  function ask(request, buffers) {
    show({ message: words.waiting });
    model.send(request, undefined, buffers);
  }
  async function askWith(blob, request) {
    offered = null;
    if (blob.size > mostBytes) return show({ message: words.tooLarge, failed: true });
    const bytes = await blob.arrayBuffer().catch(() => null);
    return bytes ? ask(request, [bytes]) : show({ message: words.unreadable, failed: true });
  }
  file.onchange = async () => {
    const [chosen] = file.files;
    if (chosen) await askWith(chosen, { action: "upload", name: chosen.name });
    file.value = ""; // so that the same file can be chosen again, once it is mended
  };

  const button = (label, onclick) =>
    make("button", { className: "jupyter-button", title: label, onclick }, label);
  const row = (...children) => make("div", { className: "cf-map-row" }, ...children);
  const blank = () => ask({ action: "blank", width: +width.value, height: +height.value });
  const save = button(words.save, () => ask({ action: "save", typed: name.value }));
  const open = button(words.open, () => {
    offered = null;
    ask({ action: "open", name: files.value });
  });
  const actions = make(
    "div",
    { className: "cf-map-actions" },
    row(
      button(words.paste, () => askWith(new Blob([text.value]), { action: "paste" })),
      button(words.upload, () => file.click()),
      button(words.show, () => ask({ action: "show" })),
    ),
    row(button(words.blank, blank), width, "×", height),
    row(save, name, open, files),
  );
  const summary = make("summary", {}, words.title, note);
  const outcome = make("div", { className: "cf-map-row cf-map-outcome" }, status, question);
  const panel = make("details", { className: "cf-map" }, summary, row(text, actions), outcome, choices, file);
  el.append(panel);
  list({ files: [] });
  panel.ontoggle = files.onfocus = files.onpointerenter = askForFiles;
  name.oninput = () => question.hasChildNodes() && show({ message: "" });
  const wire = model.get("layout"); // see PageWidget in live/widget.py
  wire.on("msg:custom", receive);
  model.send({ action: "hello" });
  return () => wire.off("msg:custom", receive);
}

export default { render };
