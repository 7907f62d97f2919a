// Paints the frames that Python records, and reports the pointer. It knows no geometry.
// _canvas.py describes the messages, and _recorder.py the drawing operations.

const SUBPIXELS = 4;
const EM = 100;
const IN_FLIGHT = 3; // enough to hide the socket's buffering, too few to build a backlog
const PATIENCE = 2500; // ms without an answer before we say so and ask again
const CAPS = { b: "butt", r: "round", p: "square" };
const JOINS = { m: "miter", r: "round", b: "bevel" };

// ---- Painting ----

function* places(steps) {
  for (let i = 0, x = 0, y = 0; i < steps.length; i += 2) {
    yield [(x += steps[i]), (y += steps[i + 1])];
  }
}

function toPath(codes, steps) {
  const path = new Path2D();
  const points = [...places(steps)];
  for (let i = 0; i < points.length; i++) {
    const code = codes ? codes[i] : i ? "2" : "1";
    if (code === "1") path.moveTo(...points[i]);
    else if (code === "2") path.lineTo(...points[i]);
    else if (code === "3") path.quadraticCurveTo(...points[i], ...points[++i]);
    else if (code === "4") path.bezierCurveTo(...points[i], ...points[++i], ...points[++i]);
    else if (code === "5") path.closePath();
  }
  return path;
}

function applyStyle(ctx, [, stroke, fill, width, dashes, cap, join, box, clip]) {
  ctx.restore();
  ctx.save();
  if (box) {
    ctx.beginPath();
    ctx.rect(box[0], box[1], box[2] - box[0], box[3] - box[1]);
    ctx.clip();
  }
  if (clip) ctx.clip(toPath(...clip));
  if (fill) ctx.fillStyle = fill;
  if (stroke) ctx.strokeStyle = stroke;
  Object.assign(ctx, { lineWidth: width || 1, lineCap: CAPS[cap], lineJoin: JOINS[join] });
  if (dashes) {
    ctx.lineDashOffset = dashes[0];
    ctx.setLineDash(dashes.slice(1));
  }
  return { stroke, fill };
}

function textPath([, text, bold, x, y, size, degrees], glyphs) {
  const path = new Path2D();
  const place = new DOMMatrix().translate(x, y).rotate(degrees).scale(size / EM / SUBPIXELS);
  for (const char of text) {
    const glyph = glyphs.get(bold + char);
    path.addPath(glyph.path, place);
    place.translateSelf(glyph.advance * SUBPIXELS, 0);
  }
  return path;
}

function paint(ctx, operations, glyphs) {
  let style = {};
  const draw = (path) => {
    if (style.fill) ctx.fill(path);
    if (style.stroke) ctx.stroke(path);
  };
  ctx.save();
  for (const op of operations) {
    if (op[0] === "s") {
      style = applyStyle(ctx, op);
    } else if (op[0] === "p") {
      draw((op.path ??= toPath(op[1], op[2])));
    } else if (op[0] === "m") {
      op.path ??= toPath(op[1], op[2]);
      for (const [x, y] of places(op[3])) {
        ctx.translate(x, y);
        draw(op.path);
        ctx.translate(-x, -y);
      }
    } else if (op[0] === "c") {
      let i = 0;
      for (const [x, y] of places(op[1])) {
        ctx.beginPath();
        // Clockwise from the top, as matplotlib goes, so that dashes fall in the same places.
        ctx.arc(x, y, Math.abs(op[2][i++ % op[2].length]), Math.PI / 2, -1.5 * Math.PI, true);
        if (style.fill) ctx.fill();
        if (style.stroke) ctx.stroke();
      }
    } else if (op[0] === "t") {
      op.path ??= textPath(op, glyphs);
      if (style.stroke) ctx.stroke(op.path);
      ctx.fill(op.path);
    } else if (op[0] === "i") {
      const [, , x, y, width, height] = op;
      ctx.save();
      ctx.transform(width, 0, 0, -height, x, y + height);
      ctx.imageSmoothingEnabled = Math.abs(ctx.getTransform().a) < 1.5 * op.bitmap.width;
      ctx.drawImage(op.bitmap, 0, 0, 1, 1);
      ctx.restore();
    }
  }
  ctx.restore();
}

// ---- Talking to Python: one link for each figure, however many views it has ----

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

// JupyterLab swaps the tab's icon whenever the kernel is busy, and the browser fetches it again.
// Twice a frame, that flickers and costs more than the picture. Hide the icon from it meanwhile.
let heldIcon, iconTimer;
function holdIcon() {
  heldIcon ??= document.querySelector('link[rel="icon"].idle.favicon');
  heldIcon?.classList.remove("favicon");
  clearTimeout(iconTimer);
  iconTimer = setTimeout(() => {
    heldIcon?.classList.add("favicon");
    heldIcon = null;
  }, 500);
}

// A moved FloatSlider would send its value back, late and with rounding noise, and undo the next.
function moveSlider(slider, value) {
  const { attributes } = slider;
  const { continuous_update } = attributes;
  attributes.continuous_update = false;
  slider.set_state({ value });
  Object.assign(attributes, { continuous_update });
}

class Link {
  id = Math.random().toString(36).slice(2, 8);
  views = new Set();
  glyphs = new Map();
  items = null; // the latest frame
  queue = [];
  inFlight = 0;
  patience = PATIENCE;
  width = 0;

  constructor(model) {
    this.model = model;
    let reading = Promise.resolve();
    model.on("msg:custom", (message, buffers) => {
      reading = reading.then(() => this.receive(message, buffers)).catch(console.error);
    });
  }

  hello(width = this.width) {
    this.width = width;
    this.post({ type: "hello", width });
  }

  // Presses and releases all count, but only the latest of a run of moves does.
  post(event) {
    const last = this.queue.at(-1);
    if (last?.type === event.type && (event.type !== "key" || this.queue.length > 3)) {
      this.queue.pop();
    }
    this.queue.push(event);
    // While playing, events wait for the next tick and share its frame.
    if (!this.ticking || event.type === "bye") this.flush();
  }

  flush() {
    if (!this.queue.length || this.inFlight >= IN_FLIGHT) return;
    if (this.inFlight++ === 0) this.watch();
    holdIcon();
    try {
      this.model.send({ from: this.id, events: this.queue.splice(0) });
    } catch (error) {
      console.warn(error); // the kernel has gone, and watch() will say so
    }
  }

  // An interrupt or a dropped connection can lose an answer. Start afresh, ever less often.
  watch() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (!this.inFlight || !this.views.size) return;
      for (const view of this.views) view.say(view.settings.waiting);
      Object.assign(this, { inFlight: 0, queue: [], playing: false, ticking: false });
      this.patience = Math.min(2 * this.patience, 60000);
      this.hello();
    }, this.patience);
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
    if (background) {
      const bitmap = await toBitmap(background);
      this.background?.close();
      this.background = bitmap;
    }
    if (frame && this.items) await this.takeFrame(await readFrame(frame, message.zipped));
    for (const view of this.views) view.say(message.error ?? "");
    for (const [id, value] of Object.entries(message.values ?? {})) {
      moveSlider(await this.model.widget_manager.get_model(id), value);
    }
    this.playing = Boolean(message.playing);
    this.startTicking();
  }

  async takeFrame(frame) {
    const items = frame.map((item) => (typeof item === "number" ? this.items[item] : item));
    for (const op of items.filter((item) => Array.isArray(item) && item[0] === "i")) {
      op.bitmap ??= await toBitmap(Uint8Array.from(atob(op[1]), (char) => char.charCodeAt(0)));
    }
    this.items = items;
    for (const view of this.views) view.show();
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
      if (this.looping) requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  }
}

// ---- One picture on the page ----

function add(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

class View {
  constructor(link, el) {
    this.link = link;
    this.settings = link.model.get("settings");
    const { size, description, cursor, keys } = this.settings;
    el.classList.add("cf-picture");
    el.style.setProperty("--cf-aspect", size[0] / size[1]);
    this.canvas = add(el, "canvas", cursor && `cf-${cursor}`);
    this.canvas.setAttribute("role", "img");
    this.canvas.setAttribute("aria-label", description);
    if (keys) this.canvas.tabIndex = 0;
    this.words = add(el, "div", "cf-words");
    this.words.setAttribute("aria-live", "polite");
    this.error = add(el, "pre", "cf-error");
    this.error.setAttribute("role", "alert");
    this.lines = [];
    this.listen();
    this.observers = [
      new ResizeObserver(() => this.resize()),
      new IntersectionObserver((entries) => {
        this.visible = entries.at(-1).isIntersecting;
        this.resize();
        link.startTicking();
      }),
    ];
    for (const observer of this.observers) observer.observe(this.canvas);
    // The caption may grow but never shrinks, so the page does not jump as the words change.
    this.observers.push(new ResizeObserver(() => requestAnimationFrame(() => this.holdHeight())));
    this.observers.at(-1).observe(this.words);
  }

  holdHeight() {
    if (this.words.offsetHeight) {
      this.words.style.minHeight = `${this.words.getBoundingClientRect().height}px`;
    }
  }

  listen() {
    const { canvas, link, settings } = this;
    let pressed = null;
    const report = (type, event) => {
      const box = canvas.getBoundingClientRect();
      const share = (part, whole) => Math.round((1e4 * part) / whole) / 1e4;
      const x = share(event.clientX - box.left, box.width);
      link.post({ type, x, y: share(event.clientY - box.top, box.height) });
    };
    canvas.addEventListener("pointerdown", (event) => {
      if (!settings.cursor || event.button !== 0 || pressed !== null) return;
      pressed = event.pointerId;
      canvas.setPointerCapture(pressed);
      if (link.width !== canvas.width) this.resize();
      report("down", event);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (event.pointerId === pressed) report("drag", event);
      else if (settings.hover && pressed === null) report("hover", event);
    });
    for (const type of ["pointerup", "pointercancel"]) {
      canvas.addEventListener(type, (event) => {
        if (event.pointerId !== pressed) return;
        pressed = null;
        report("up", event);
      });
    }
    if (!settings.keys) return;
    // JupyterLab would move the focus to the cell, and take the arrow keys for itself.
    canvas.dataset.lmSuppressShortcuts = "true";
    canvas.addEventListener("mousedown", (event) => {
      event.stopPropagation();
      event.preventDefault();
      canvas.focus({ preventScroll: true });
    });
    canvas.addEventListener("keydown", (event) => {
      if (!event.key.startsWith("Arrow")) return;
      event.preventDefault();
      event.stopPropagation();
      link.post({ type: "key", key: event.key });
    });
  }

  resize() {
    const { canvas, link, settings } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    if (!width || (this.sized && width === canvas.width)) return;
    this.sized = true;
    canvas.width = width;
    canvas.height = Math.round((width * settings.size[1]) / settings.size[0]);
    this.words.style.minHeight = "";
    this.show();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => link.hello(width), link.width ? 200 : 0);
  }

  show() {
    const { items, background, glyphs } = this.link;
    if (!items || !background) return;
    const { canvas } = this;
    const ctx = canvas.getContext("2d");
    const [across, down] = this.settings.size.map((side) => side * SUBPIXELS);
    ctx.resetTransform();
    ctx.imageSmoothingQuality = "high";
    ctx.drawImage(background, 0, 0, canvas.width, canvas.height);
    ctx.setTransform(canvas.width / across, 0, 0, -canvas.height / down, 0, canvas.height);
    paint(ctx, items.filter(Array.isArray), glyphs);
    this.write(items.filter((item) => typeof item === "string"));
    canvas.dataset.frame = Number(canvas.dataset.frame ?? 0) + 1;
  }

  write(lines) {
    while (this.words.children.length > lines.length) this.words.lastChild.remove();
    lines.forEach((html, i) => {
      const line = this.words.children[i] ?? add(this.words, "div", "");
      if (html !== this.lines[i]) line.innerHTML = html; // Python has escaped it
    });
    this.lines = lines;
  }

  say(text) {
    if (this.error.textContent !== text) this.error.textContent = text;
  }

  close() {
    clearTimeout(this.timer);
    for (const observer of this.observers) observer.disconnect();
    this.link.views.delete(this);
    if (!this.link.views.size && this.link.playing) this.link.post({ type: "bye" });
  }
}

export default () => {
  let link;
  return {
    initialize({ model }) {
      link = new Link(model);
    },
    render({ el }) {
      const view = new View(link, el);
      link.views.add(view);
      return () => view.close();
    },
  };
};
