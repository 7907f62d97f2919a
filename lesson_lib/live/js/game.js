// For a game: every key down and up, the same from buttons on the screen, and none left stuck.

class GameKeys {
  holders = new Map(); // from a finger or a place on the keyboard, to the key that it holds

  constructor(box, { el, canvas, words, link, settings }) {
    this.link = link;
    const pad = (this.pad = add(el, "div", "cf-pad"));
    (words ?? canvas).after(pad);
    el.classList.add("cf-game");
    this.ending = add(el, "div", "cf-unseen", { role: "status" });
    if (settings.mute) addMuteButton(pad, box, settings.mute);
    this.offer(settings.keys);
    box.addEventListener("keydown", (event) => this.keyDown(event, canvas));
    box.addEventListener("keyup", ({ code, key }) => [code || key, `${code} in Latin`].forEach((each) => this.release(each)));
    // After Play, Space must go to the game, and not press that button again.
    box.addEventListener("click", ({ target }) => {
      if (!target.closest(".cf-actions, .cf-presets, .cf-mute")) return;
      canvas.focus({ preventScroll: true });
      el.scrollIntoView({ block: "nearest" });
    });
    // Wherever the focus has gone, the releases go there too. Leaving the window counts.
    box.addEventListener("focusout", ({ relatedTarget }) => {
      if (!box.contains(relatedTarget)) this.releaseAll();
    });
  }

  // For a screen reader, which cannot see the words in the picture.
  announce(ending) {
    if (this.ending.textContent !== ending) this.ending.textContent = ending;
  }

  // Add the buttons that are missing. One that a finger is on stays as it is.
  offer(keys) {
    const shown = [...this.pad.children].map((button) => button.dataset.key);
    for (const [label, key] of keys) if (!shown.includes(key)) this.addButton(this.pad, label, key);
    // A shared game's page lays out the keys that steer: the arrows, or else W, A, S and D.
    const has = (start) => keys.some(([, key]) => key.startsWith(start));
    const ways = has("Arrow") || !has("a") || !has("d") ? {} : { a: "ArrowLeft", w: "ArrowUp", s: "ArrowDown", d: "ArrowRight" };
    for (const { dataset } of this.pad.querySelectorAll("[data-key]")) dataset.way = ways[dataset.key] ?? dataset.key;
  }

  addButton(pad, label, key) {
    const button = Object.assign(add(pad, "button", "", { "data-key": key }), { textContent: label, tabIndex: -1 });
    pad.querySelector(".cf-mute")?.before(button);
    button.onpointerdown = ({ pointerId }) => {
      button.setPointerCapture(pointerId);
      this.hold(pointerId, key);
    };
    button.onlostpointercapture = ({ pointerId }) => this.release(pointerId);
    button.oncontextmenu = (event) => event.preventDefault(); // a long touch is no menu
  }

  keyDown(event, canvas) {
    const { key, code, target } = event;
    if (event.metaKey) this.releaseAll(); // a Mac reports no release while ⌘ is down
    const inGame = target === canvas || target.matches(".cf-pad > :not(.cf-mute)");
    if (isJupyters(event) || event.ctrlKey || event.metaKey || key === "Tab" || !inGame) return;
    if (!/^F\d/.test(key)) event.preventDefault();
    // An input method hides which key it was, and a Russian keyboard has no W. Then the key's place
    // counts. A Latin letter stays what it is, so A is the key marked A on a French keyboard too.
    const isHidden = key === "Process" || key === "Unidentified";
    if (!isHidden) this.hold(code || key, key.length === 1 ? key.toLowerCase() : key);
    if (isHidden || (code.startsWith("Key") && /^[^\0-\u024f]/.test(key))) {
      const byPlace = code.replace(/^(Key|Digit)(.)$/, (_, __, sign) => sign.toLowerCase()).replace(/^Shift.*/, "Shift");
      if (byPlace) this.hold(`${code} in Latin`, byPlace === "Space" ? " " : byPlace);
    }
  }

  hold(holder, key) {
    if (this.holders.has(holder)) return;
    this.holders.set(holder, key);
    this.tell("key_down", key);
  }

  release(holder) {
    const key = this.holders.get(holder);
    if (this.holders.delete(holder) && ![...this.holders.values()].includes(key)) this.tell("key_up", key);
  }

  releaseAll() {
    for (const holder of [...this.holders.keys()]) this.release(holder);
  }

  tell(type, key) {
    this.link.held = [...this.holders.values()];
    this.link.post({ type, key });
  }
}
