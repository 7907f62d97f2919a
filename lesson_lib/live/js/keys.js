// Keeps the keys inside a figure, and reports them. handles.py decides what they move.

const HINT_TIME = 5000; // ms; the hint covers the top of the picture

// In a game, two players may press any keys together, so Jupyter gets only Escape and Save.
function isJupyters({ key, shiftKey, ctrlKey, metaKey, altKey, target }) {
  const isCommand = ctrlKey || metaKey;
  if (target.closest(".cf-live").querySelector(".cf-game")) return key === "Escape" || (isCommand && key === "s");
  return key === "Escape" || isCommand || (key === "Enter" && (shiftKey || altKey));
}

// `box` is the whole figure, with its controls. Outside it, a letter is a notebook command.
function keepKeysIn(box, signal) {
  const onKey = (event) => box.contains(event.target) && hideFromShortcuts(event.target, !isJupyters(event));
  addEventListener("keydown", onKey, { capture: true, signal });
  box.addEventListener("keydown", (event) => {
    if (!isJupyters(event)) event.stopPropagation();
    if (event.key === "Escape") box.closest("[tabindex]")?.focus({ preventScroll: true });
  });
  // A browser scrolls to the control that Tab reaches, and may leave the picture behind.
  box.addEventListener("keyup", ({ key, target }) => {
    if (key === "Tab") for (const each of [box, target]) each.scrollIntoView({ block: "nearest" });
  });
  box.addEventListener("mousedown", (event) => {
    const game = event.target.closest(".cf-game:not(:has(.cf-error:hover))")?.querySelector("canvas"); // or its words
    const target = event.target.closest("button, summary, canvas[tabindex]") ?? game;
    if (!target || event.button !== 0) return;
    // JupyterLab would move the focus to the cell, and Safari gives none to a button.
    event.stopPropagation();
    event.preventDefault();
    target.focus({ preventScroll: true, focusVisible: false });
  });
}

// Tab goes through the picture's stops before it leaves. A ring marks what the arrows move.
class Keys {
  constructor(box, { el, canvas, link, settings }) {
    Object.assign(this, { el, canvas, link, settings, stop: 0 });
    canvas.tabIndex = 0;
    this.ring = add(el, "div", "cf-ring");
    this.hint = add(el, "div", "cf-hint", { role: "status" });
    box.addEventListener("keydown", (event) => isJupyters(event) || this.keyDown(event));
    box.addEventListener("pointerdown", () => this.hide(), true);
    box.addEventListener("focusout", () => this.hide());
    canvas.addEventListener("keyup", (event) => this.keyUp(event));
  }

  keyDown(event) {
    const { key, repeat, target } = event;
    const next = this.stop + (event.shiftKey ? -1 : 1);
    if (key.startsWith("Arrow") && target.matches("canvas, button, summary, [type=checkbox]")) {
      this.link.post({ type: "key", key, repeat });
    } else if (target !== this.canvas) {
      return;
    } else if (key === "Tab") {
      if (!this.settings.stops[next]) return;
      this.goTo(next);
    } else if (key === " " || key === "Enter") {
      if (!this.pressed) this.link.post({ type: "press" });
      this.pressed = true;
    } else {
      return;
    }
    event.preventDefault();
    this.el.classList.add("cf-marked");
  }

  keyUp({ key, shiftKey }) {
    if (key === " " || key === "Enter") this.release();
    if (key === "Tab" && !this.el.classList.contains("cf-tabbed")) {
      this.goTo(shiftKey ? this.settings.stops.length - 1 : 0); // the focus has just arrived
    }
  }

  goTo(stop) {
    this.stop = stop;
    this.link.post({ type: "stop", index: stop });
    this.el.classList.add("cf-marked", "cf-tabbed");
    this.hint.animate({ opacity: [1, 1, 0], offset: [0, 0.9, 1] }, HINT_TIME);
  }

  release() {
    if (this.pressed) this.link.post({ type: "release" });
    this.pressed = false;
  }

  hide() {
    this.release();
    this.el.classList.remove("cf-marked", "cf-tabbed");
  }

  showMark() {
    const { link, ring, hint, settings } = this;
    const [stop = 0, x, y] = link.mark ?? [];
    if (!link.inFlight && !link.queue.length) this.stop = stop;
    if (link.mark === this.shown) return;
    this.shown = link.mark;
    ring.hidden = x === undefined;
    ring.style.cssText = `--x: ${x}; --y: ${y}`;
    if (hint.textContent !== settings.stops[stop]) hint.textContent = settings.stops[stop];
  }
}
