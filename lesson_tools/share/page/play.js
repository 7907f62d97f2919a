// The page that a shared link opens. Whatever the link or its game says is written as text.

import { Link, View } from "./figure.js";
import { Guard } from "./guard.js";
import { readLink } from "./link.js";
import { Sandbox, Stopped } from "./sandbox.js";
import site from "./site.js";

const SECONDS_TO_START = 30;
const SECONDS_A_REPLY = 10; // Python stops a plain loop sooner, and names it

const find = (selector) => document.querySelector(selector);
const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
const asked = new URLSearchParams(location.search).get("lang");
const language = Object.hasOwn(site.words, asked) ? asked : Object.keys(site.words)[0];
const words = site.words[language];

function setUpPage() {
  document.documentElement.lang = language.replace("_", "-");
  document.title = `${words.title} · Collide & Follow`;
  for (const each of document.querySelectorAll("[data-words]")) each.textContent = words[each.dataset.words];
  for (const [code, { language: name }] of Object.entries(site.words)) {
    if (code !== language) add(find("#languages"), "a", { textContent: name, href: `?lang=${code}${location.hash}` });
  }
  find("#course").href = `../../${language}.html`;
  find("#again").onclick = onhashchange = () => location.reload();
  find("#code").onclick = () => find("#listing").showModal();
  find("#listing").onclose = focusGame;
  find("#fullScreen").hidden = !document.fullscreenEnabled;
  find("#fullScreen").onclick = () => {
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    focusGame();
  };
  find("main").onclick = focusGame;
  notify("loadingGame");
}

function focusGame() {
  find("canvas")?.focus({ preventScroll: true, focusVisible: false });
}

function notify(state, detail = "") {
  document.body.dataset.state = state;
  find("#notice h1").textContent = words[state];
  find("#notice pre").textContent = detail;
}

function showTitle(title) {
  find("#title").textContent = title;
  if (title) document.title = title;
}

function listCode(files) {
  for (const [name, kind, content] of files) {
    if (name === ".link.json") {
      showTitle(`${JSON.parse(content).title ?? ""}`.slice(0, 60));
      continue;
    }
    add(find("#listing"), "h2", { textContent: name });
    if (kind !== "text") continue;
    const [box, lines] = [add(find("#listing"), "div", { tabIndex: 0 }), content.trimEnd().split("\n")];
    add(box, "pre", { textContent: lines.map((_, i) => i + 1).join("\n"), ariaHidden: "true" });
    add(box, "pre", { textContent: content });
  }
  find("#code").disabled = false;
}

// The lessons' own Link and View, with the sandbox in place of a kernel.
function showGame(sandbox, guard, settings) {
  let listener;
  const orStop = (error) => sandbox.stop(error);
  const send = (request) => sandbox.closed || sandbox.ask(request, SECONDS_A_REPLY).then(take).catch(orStop);
  const take = (reply) => {
    const { answers, caption, keys } = guard.answers(reply);
    if (view.game?.pad.children.length < 100) view.game.offer(keys);
    if (view.words.textContent !== caption) view.words.textContent = caption;
    for (const [message, buffers] of answers) {
      if (message.error) message.error = `${words.error}\n${message.error}`;
      const label = message.playing ? words.pause : words.playGame;
      if (find("#toggle").textContent !== label) find("#toggle").textContent = label;
      listener(message, buffers);
    }
  };
  const fixed = { cursor: "crosshair", hover: true, stops: [], continuous: [], mute: words.mute, waiting: "" };
  const parts = { settings: { ...settings, ...fixed }, layout: { on: (_, each) => (listener = each), off() {} } };

  class SharedLink extends Link {
    watch() {} // the sandbox keeps the time
    receive(...answer) {
      return super.receive(...answer).catch(orStop);
    }
  }

  class SharedView extends View {
    write() {} // it would take HTML
    show(items) {
      try {
        super.show(items);
      } catch (error) {
        orStop(error);
      }
    }
  }

  document.body.dataset.state = "game";
  const link = new SharedLink({ get: (name) => parts[name], send });
  const view = new SharedView(link, find("#picture"));
  link.views.add(view);
  view.canvas.tabIndex = 0;
  find("#toggle").onclick = () => send({ action: "toggle" });
  find("#restart").onclick = () => send({ action: "restart" });
  find("#code").addEventListener("click", () => link.post({ type: "bye" }));
  focusGame();
}

async function start(sandbox) {
  if (!globalThis.DecompressionStream || !globalThis.OffscreenCanvas) throw new Stopped("tooOld");
  const because = (reason) => () => Promise.reject(new Stopped(reason));
  const files = await readLink(location.hash).catch(because("badLink"));
  listCode(files);
  const progress = (share) => (share < 1 ? (find("progress").value = share) : find("progress").removeAttribute("value"));
  await sandbox.open(site.python, language + JSON.stringify(files), progress).catch((error) => Promise.reject(new Stopped("noPython", error.message)));
  const guard = new Guard();
  showGame(sandbox, guard, guard.settings(await sandbox.ask({ action: "start", files, language }, SECONDS_TO_START)));
}

setUpPage();
const sandbox = new Sandbox(({ reason, message }) => notify(reason, message));
start(sandbox).catch((error) => sandbox.stop(error));
