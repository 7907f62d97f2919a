// The page's end of map_panel.py. A request names a method there, and gives its arguments.
// Python answers {message, failed, text?, replace?}, sends {files, chosen} for the menu, or sends
// {note, failed} for the title's line.

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
const row = (...children) => make("div", { className: "cf-map-row" }, ...children);
const button = (label, onclick) => make("button", { className: "jupyter-button", title: label, onclick }, label);
const field = (tag, label, more) => make(tag, { title: label, ariaLabel: label, spellcheck: false, ...more });

function render({ model, el }) {
  const { words, mostBytes } = model.get("settings");
  const side = (label, value) => field("input", label, { type: "number", min: 2, max: 128, required: true, value });
  const [width, height] = [side(words.width, 20), side(words.height, 12)];
  const text = field("textarea", words.hint, { placeholder: words.hint });
  const [walls, layer] = [words.walls, words.layer].map((hint) => field("input", hint, { placeholder: hint }));
  const name = field("input", words.name, { value: "my_map.txt" });
  const files = field("select", words.files);
  const file = make("input", { type: "file", hidden: true });
  const note = make("span", { className: "cf-map-note" });
  const [status, question] = [make("p", { className: "cf-map-status" }), row()];
  status.setAttribute("role", "status");

  function receive(news) {
    if ("files" in news) return list(news.files, news.chosen ?? files.value);
    const line = "note" in news ? note : status;
    line.textContent = news.note ?? news.message;
    line.classList.toggle("cf-map-failed", Boolean(news.failed));
    if (line === note) return askForFiles();
    if (news.text) text.value = news.text;
    if (news.failed === false) walls.value = layer.value = ""; // or they would spoil the next map
    const replace = button(words.replace, () => (ask("save", { typed: news.replace, replace: true }), save.focus()));
    const cancel = button(words.cancel, () => (receive({ message: "" }), name.focus()));
    question.replaceChildren(...(news.replace ? [replace, cancel] : []));
  }
  function list(names, chosen) {
    const options = names.length ? names.map((each) => new Option(each, each)) : [new Option(words.noFiles, "")];
    const isSame = String([...files].map(({ value }) => value)) === String(names) && files.length;
    if (!isSame) files.replaceChildren(...options); // only then, as the menu may be open
    if (names.includes(chosen)) files.value = chosen;
    open.disabled = !names.length;
  }
  function ask(action, given, buffers) {
    receive({ message: words.waiting });
    model.send({ action, ...given }, undefined, buffers);
  }
  const askForFiles = () => panel.open && model.send({ action: "list_files" });
  const choices = () => ({ walls: walls.value, layer: layer.value });
  // It is measured here, because too large a message would close Jupyter's socket.
  async function upload(blob) {
    if (blob.size > mostBytes) return receive({ message: words.tooLarge, failed: true });
    const bytes = await blob.arrayBuffer().catch(() => null);
    if (!bytes) return receive({ message: words.unreadable, failed: true });
    ask("upload", { name: blob.name ?? "", ...choices() }, [bytes]);
  }
  file.onchange = async () => {
    if (file.files.length) await upload(file.files[0]);
    file.value = ""; // so that the same file can be chosen again, once it is mended
  };

  const paste = button(words.paste, () => upload(new Blob([text.value])));
  const floor = () => ask("paste", { text: `${".".repeat(width.value)}\n`.repeat(height.value) });
  const blank = button(words.blank, () => width.reportValidity() && height.reportValidity() && floor());
  const save = button(words.save, () => ask("save", { typed: name.value }));
  const open = button(words.open, () => ask("open_saved", { name: files.value, ...choices() }));
  const actions = row(
    row(paste, button(words.upload, () => file.click()), walls, layer),
    row(button(words.show, () => ask("show_as_text")), blank, width, "×", height),
    row(save, name, open, files),
  );
  const summary = make("summary", {}, words.title, note);
  const panel = make("details", { className: "cf-map" }, summary, row(text, actions), row(status, question), file);
  el.append(panel);
  list([]);
  panel.ontoggle = files.onfocus = files.onpointerenter = askForFiles;
  name.oninput = () => question.hasChildNodes() && receive({ message: "" });
  const wire = model.get("layout"); // see PageWidget in live/widget.py
  wire.on("msg:custom", receive);
  model.send({ action: "on_shown" });
  return () => wire.off("msg:custom", receive);
}

export default { render };
