// Talks to Python: one link for each figure, however many views it has. See widget.py.

const IN_FLIGHT = 3; // enough to hide the socket's buffering, too few to build a backlog
const PATIENCE = 5000; // ms without an answer before we say so; Python stops an endless loop sooner
const BEAT = 250; // ms

async function readFrame(buffer, zipped) {
  if (!zipped) return JSON.parse(new TextDecoder().decode(buffer));
  // By hand, because a Blob or a Response would send each frame through another process.
  const { writable, readable } = new DecompressionStream("deflate");
  const [writer, reader, decoder] = [writable.getWriter(), readable.getReader(), new TextDecoder()];
  writer.write(buffer);
  writer.close();
  let text = "";
  for (let part; !(part = await reader.read()).done; ) {
    text += decoder.decode(part.value, { stream: true });
  }
  return JSON.parse(text);
}

const toBitmap = (bytes) => createImageBitmap(new Blob([bytes], { type: "image/png" }));
const fromBase64 = (text) => Uint8Array.from(atob(text), (char) => char.charCodeAt(0));

class Link {
  id = Math.random().toString(36).slice(2, 8);
  views = new Set();
  glyphs = new Map();
  sprites = new Map();
  items = null; // the latest frame
  due = []; // while playing, the frames that have yet to be shown
  queue = [];
  inFlight = 0;
  patience = PATIENCE;
  width = 0;

  constructor(model) {
    this.model = model;
    const find = (id) => model.widget_manager.get_model(id);
    let reading = Promise.resolve();
    this.listener = (message, buffers) => {
      // At once, so that no later update of a slider can overtake these.
      for (const [id, state] of Object.entries(message.states ?? {})) {
        find(id).then((widget) => widget.set_state(state));
      }
      reading = reading.then(() => this.receive(message, buffers)).catch(console.error);
    };
    this.onPress = () => {
      for (const id of model.get("settings").continuous) find(id).then(reportWhileDragged);
    };
    model.get("layout").on("msg:custom", this.listener); // see PageWidget
    document.addEventListener("pointerdown", this.onPress, true);
  }

  close() {
    clearInterval(this.timer);
    for (const bitmap of [this.background, ...this.sprites.values()]) bitmap?.close();
    Object.assign(this, { background: null, items: null, due: [], glyphs: new Map() });
    this.model.get("layout").off("msg:custom", this.listener);
    document.removeEventListener("pointerdown", this.onPress, true);
  }

  hello(width = this.width) {
    this.width = width;
    this.post({ type: "hello", width, held: this.held });
  }

  // Presses and releases all count, but only the latest of a run of moves or repeats does.
  post(event) {
    const last = this.queue.at(-1);
    if (last?.type === event.type && (!event.key || (event.repeat && last.repeat))) {
      this.queue.pop();
    }
    this.queue.push(event);
    // While playing, events wait for the next tick and share its frame.
    if (!this.ticking || event.type === "bye") this.flush();
  }

  flush(most = IN_FLIGHT) {
    if (!this.queue.length || this.inFlight >= most) return;
    if (this.inFlight++ === 0) this.watch();
    holdIcon();
    try {
      this.model.send({ from: this.id, events: this.queue.splice(0) });
    } catch (error) {
      console.warn(error); // the kernel has gone, and watch() will say so
    }
  }

  // An interrupt or a dropped connection can lose an answer. Start afresh, ever less often.
  // Time is counted in beats, so that a stall of the page itself is not laid at Python's door.
  watch() {
    clearInterval(this.timer);
    let waited = 0;
    this.timer = setInterval(() => {
      if (!this.inFlight || !this.views.size) return clearInterval(this.timer);
      // A game's endless loop is stopped by work done, which takes longer on a busy computer.
      if ((waited += BEAT) < this.patience * (this.model.get("settings").keys ? 3 : 1)) return;
      for (const view of this.views) if (view.ready) view.say(view.settings.waiting);
      Object.assign(this, { inFlight: 0, queue: [], playing: false, ticking: false });
      this.patience = Math.min(2 * this.patience, 60000);
      this.hello();
    }, BEAT);
  }

  async receive(message, [frame, background]) {
    if (message.to === this.id) {
      this.inFlight = Math.max(0, this.inFlight - 1);
      this.patience = PATIENCE;
      this.watch();
    }
    if (!message.to) requestAnimationFrame(holdIcon); // a slider is being dragged
    const missed = this.items && message.n !== this.count + 1;
    this.count = message.n;
    if (message.whole) {
      this.items = [];
    } else if (missed) {
      this.items = null;
      this.hello();
    }
    if (!this.ticking) this.flush();
    for (const [key, advance, ...outline] of JSON.parse(message.glyphs ?? "[]")) {
      this.glyphs.set(key, { advance, path: toPath(...outline) });
    }
    const sprites = message.forget ? new Map() : this.sprites;
    for (const [name, png] of Object.entries(message.sprites ?? {})) {
      sprites.set(name, await toBitmap(fromBase64(png)));
    }
    this.sprites = sprites;
    for (const name of message.sounds ?? []) playSound(name);
    if (background) {
      const bitmap = await toBitmap(background);
      this.background?.close();
      Object.assign(this, { background: bitmap, due: [] });
    }
    if (frame && this.items) await this.takeFrame(await readFrame(frame, message.zipped));
    this.mark = message.mark ?? this.mark;
    for (const view of this.views) {
      view.say(message.error ?? "");
      view.print(message.printed ?? "");
      view.game?.announce(message.ending ?? "");
      view.keys?.showMark();
    }
    this.playing = Boolean(message.playing);
    this.startTicking();
  }

  async takeFrame(frame) {
    const items = frame.map((item) => (typeof item === "number" ? this.items[item] : item));
    for (const op of items.filter((item) => Array.isArray(item) && item[0] === "i")) {
      op.bitmap ??= await toBitmap(fromBase64(op[1]));
    }
    this.items = items;
    // Play's frames come unevenly. Of two in one refresh of the screen, the second waits for the
    // next refresh, which would else have had none. No more wait than that, or keys would lag.
    this.due = [...this.due.slice(-1), items];
    if (!this.ticking) this.showDue();
  }

  showDue() {
    const items = this.ticking ? this.due.shift() : this.due.splice(0).pop();
    if (items) for (const view of this.views) view.show(items);
  }

  // The browser drives play, so Python runs no timer, and a figure out of sight costs nothing.
  startTicking() {
    const wanted = () => this.playing && [...this.views].some((view) => view.visible);
    if (this.looping || !wanted()) return;
    this.looping = this.ticking = true;
    let last = performance.now();
    const tick = (now) => {
      this.looping = this.ticking = wanted();
      if (this.ticking && this.inFlight < IN_FLIGHT) {
        this.queue.push({ type: "tick", seconds: Math.min(Math.max(now - last, 0) / 1000, 0.1) });
        last = now;
      }
      this.flush();
      this.showDue();
      if (this.looping) requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  }
}
