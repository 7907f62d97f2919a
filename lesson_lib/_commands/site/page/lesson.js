// A lesson on the site: it runs itself, saves itself, and keeps to one tab and one Python.

import { addressOf, memo, path, show, stop, tell, words } from "./bar.js";
import { keepSaved } from "./saving.js";
import { offerUpdate } from "./update.js";
import { offerWork } from "./work.js";

const STUCK = 12000; // ms. By then the kernel has stopped any loop that it can stop
const SLOW = 90000; // ms

async function until(find) {
  while (!find()) await new Promise((done) => setTimeout(done, 30));
  return find();
}

// A cell that never ends, or that takes the tab down with it, is remembered for one reload.
function watchCells(session) {
  const waiting = new Map();
  let timer, stuck;
  const next = () => {
    clearTimeout(timer);
    if (stuck) show("ready");
    stuck = false;
    const [cell] = waiting.values();
    memo("running", cell);
    if (cell) timer = setTimeout(() => ((stuck = true), show("busy")), STUCK);
  };
  session.session.anyMessage.connect((_, { msg }) => {
    if (msg.header.msg_type === "execute_request" && msg.metadata.cellId) {
      if (waiting.set(msg.header.msg_id, msg.metadata.cellId).size === 1) next();
    } else if (msg.header.msg_type === "execute_reply") {
      if (waiting.delete(msg.parent_header.msg_id)) next();
    }
  });
  session.statusChanged.connect((_, status) => {
    if (["restarting", "starting", "dead"].includes(status)) waiting.clear(), next();
  });
  addEventListener("pagehide", () => stuck || memo("running", null));
}

// One at a time, so that stills stay until their turn, figures answer meanwhile, and an error in
// one cell costs only that cell.
async function runLesson(panel, skipped) {
  const cells = panel.content.widgets.filter((cell) => cell.model.type === "code");
  for (const [done, cell] of cells.entries()) {
    show("running", done / cells.length);
    if (cell.isDisposed) continue;
    if (cell.model.id === skipped) {
      cell.addClass("course-skipped");
      cell.model.sharedModel.changed.connect(() => cell.removeClass("course-skipped"));
      tell(words.skipped);
    } else {
      await cell.constructor.execute(cell, panel.sessionContext).catch(console.warn);
    }
  }
  show("ready");
}

// Jupyter would open each lesson in a new tab, and each tab holds a Python of its own.
function keepToOneTab(leave) {
  const follow = (event) => {
    const link = event.target.closest?.(".jp-RenderedHTMLCommon a[href]");
    if (link?.origin !== location.origin || link.getAttribute("href")[0] === "#") return;
    event.stopPropagation(); // or Jupyter would look for its editor, which the site does not have
    const [, name] = link.href.match(/([^/=]+\.ipynb)(?:[?#]|$)/) ?? [];
    if (!name) {
      link.pathname = link.pathname.replace(/\.md$/, ".md.html");
      link.target = "_blank";
      return;
    }
    event.preventDefault();
    leave(() => location.assign(addressOf(path.replace(/[^/]*$/, decodeURIComponent(name)))));
  };
  document.addEventListener("click", follow, true);
}

show("loading");
const slow = setTimeout(() => show("slow"), SLOW);
const skipped = memo("running", null);
const panel = await until(() => window.jupyterapp?.shell.currentWidget);
const app = window.jupyterapp;
await panel.context.ready;
const save = keepSaved(panel.context);
const leave = (go) => save().then((isSafe) => (isSafe || confirm(words.leave)) && go());
stop.onclick = () => leave(() => location.reload());
keepToOneTab(leave);
offerWork(app.serviceManager.contents, panel.context, save);
offerUpdate(app.serviceManager.contents, panel.context, save).catch(console.warn);
// A page that the Back button can return to would keep its Python.
addEventListener("pagehide", () => panel.sessionContext.shutdown());
addEventListener("pageshow", (event) => event.persisted && location.reload());

const kernel = await until(() => panel.sessionContext.session?.kernel);
await kernel.requestExecute({ code: "", silent: true }).done;
clearTimeout(slow);
watchCells(panel.sessionContext);
await runLesson(panel, skipped);
