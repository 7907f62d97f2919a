// One picture on the page. It reports the pointer, and knows no geometry.

class View {
  constructor(link, el) {
    Object.assign(this, { link, el, settings: link.model.get("settings"), stills: [] });
    const { size, description, cursor } = this.settings;
    el.classList.add("cf-picture");
    el.style.setProperty("--cf-aspect", size[0] / size[1]);
    const picture = { role: "img", "aria-label": description };
    this.canvas = add(el, "canvas", cursor && `cf-${cursor}`, picture);
    this.words = add(el, "div", "cf-words", { "aria-live": "polite" });
    this.error = add(el, "pre", "cf-error", { role: "alert" });
    this.printed = add(el, "pre", "cf-printed");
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
  }

  // Until there is something to show, the figure is folded away and its still stands in for it.
  reveal() {
    const box = this.ready ? null : this.el.closest(".cf-live");
    if (!box) return;
    this.ready = true;
    this.el.classList.add("cf-ready");
    this.stills = stillBefore(box);
    for (const still of this.stills) still.classList.add("cf-replaced");
    keepKeysIn(box, (this.closing = new AbortController()).signal);
    if (this.settings.stops.length) (this.keys = new Keys(box, this)).showMark();
    if (this.settings.keys) this.game = new GameKeys(box, this);
    // A button's message must not overtake moves that are still waiting their turn.
    box.addEventListener("click", () => this.link.flush(Infinity), true);
  }

  resize() {
    const { canvas, link, settings } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    if (!width || (this.sized && width === canvas.width)) return;
    if (!this.sized) returnFromRunAll(this.el, link.model);
    this.sized = true;
    canvas.width = width;
    canvas.height = Math.round((width * settings.size[1]) / settings.size[0]);
    this.words.style.minHeight = "";
    this.show();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => link.hello(width), link.width ? 200 : 0);
  }

  show(items = this.link.items) {
    const { background, glyphs, sprites } = this.link;
    if (!items || !background) return;
    const { canvas } = this;
    const ctx = canvas.getContext("2d");
    const [across, down] = this.settings.size.map((side) => side * SUBPIXELS);
    ctx.resetTransform();
    ctx.drawImage(this.fitted(background), 0, 0);
    ctx.setTransform(canvas.width / across, 0, 0, -canvas.height / down, 0, canvas.height);
    paint(ctx, items.filter(Array.isArray), glyphs, sprites);
    this.write(items.filter((item) => typeof item === "string"));
    this.reveal();
    canvas.dataset.frame = Number(canvas.dataset.frame ?? 0) + 1;
  }

  // Scaling a picture well is slow, even by one pixel, so it is done once and not for each frame.
  fitted(background) {
    const { width, height } = this.canvas;
    if (this.backdrop?.source !== background || this.backdrop.width !== width) {
      this.backdrop = Object.assign(new OffscreenCanvas(width, height), { source: background });
      const ctx = this.backdrop.getContext("2d");
      ctx.imageSmoothingQuality = "high";
      ctx.drawImage(background, 0, 0, width, height);
    }
    return this.backdrop;
  }

  write(lines) {
    while (this.words.children.length > lines.length) this.words.lastChild.remove();
    lines.forEach((html, i) => {
      const line = this.words.children[i] ?? add(this.words, "div", "");
      if (html !== this.lines[i]) line.innerHTML = html; // Python has escaped it
    });
    this.lines = lines;
  }

  print(text) {
    if (this.printed.textContent !== text) this.printed.textContent = text;
  }

  say(text) {
    const isNew = this.error.textContent !== text;
    if (isNew) this.error.textContent = text;
    if (text) this.reveal();
    if (text && isNew && this.game && this.canvas === document.activeElement) {
      this.error.scrollIntoView({ block: "nearest" });
    }
  }

  close() {
    clearTimeout(this.timer);
    this.closing?.abort();
    this.game?.releaseAll();
    for (const observer of this.observers) observer.disconnect();
    for (const still of this.stills) still.classList.remove("cf-replaced");
    // Jupyter keeps hold of a closed view, so give its pixels back.
    for (const each of [this.canvas, this.backdrop ?? {}]) each.width = 0;
    this.link.views.delete(this);
    if (!this.link.views.size && this.link.playing) this.link.post({ type: "bye" });
  }
}

export default () => {
  let link;
  return {
    initialize({ model }) {
      if (browserWillDo(model.get("settings").tooOld)) link = new Link(model);
      return () => link?.close();
    },
    render({ el }) {
      if (!link) return;
      const view = new View(link, el);
      link.views.add(view);
      return () => view.close();
    },
  };
};
