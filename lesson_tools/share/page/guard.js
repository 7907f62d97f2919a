// Lets only drawing, sounds and plain text out of the sandbox. Each reply is built anew from the
// fields that are named here, and a wrong one throws. player.py's replies are:
//
//     {"settings"}                 to "start"; see live/widget.py for these and the answers
//     {"answers", "caption", "keys"}   each answer has its buffers in "frame" and "background"
//     {"failure"}   {"endless"}

import { fromBase64 } from "./link.js";
import { Stopped } from "./sandbox.js";

const MOST_PIXELS = 3e7; // in the pictures of one reply
const MOST_NUMBERS = 1e6; // in one frame
const LONGEST_EMOJI = 44; // in UTF-16 units: the most that EMOJI in live/fonts.py can match
const EMOJI_WEIGHT = 50; // the browser takes far longer over one than over a point of a path
const OPERATIONS = new Set("spmctige"); // see live/recorder.py

function demand(isRight) {
  if (!isRight) throw new Stopped("refused");
}

const text = (value = "", most = 2000) => (demand(typeof value === "string"), value.slice(0, most));
const list = (value, most) => (demand(Array.isArray(value) && value.length <= most), value);
const within = (value, low, high) => (demand(Number.isFinite(value) && low <= value && value <= high), value);
const buttons = (keys) => list(keys, 100).map(([label, key]) => [text(`${label}`, 20), text(key, 20)]);

// How much there is in nested lists of numbers and strings, which is all that the painter takes.
function weight(value, depth = 0) {
  if (typeof value === "string") return 1 + value.length / 10;
  if (value === null || typeof value !== "object") return 1;
  demand(Array.isArray(value) && depth < 4);
  return value.reduce((sum, part) => sum + weight(part, depth + 1), 1);
}

function pixelsIn(png) {
  const start = fromBase64(text(png, 32));
  demand(png.startsWith("iVBORw0KGgoAAAANSUhEU")); // a PNG's signature, and its header's name
  const header = new DataView(start.buffer);
  return Math.max(header.getUint32(16) * header.getUint32(20), 1000);
}

export class Guard {
  weights = []; // of the items of the last frame, which the next may repeat
  kept = 0; // pixels of sprites

  checkEnd({ failure, endless }) {
    if (endless) throw new Stopped("endless");
    if (failure !== undefined) throw new Stopped("error", text(failure));
  }

  settings(reply) {
    this.checkEnd(reply);
    const { size, description, keys } = reply.settings;
    const [width, height] = [within(size[0], 1, 2000), within(size[1], 1, 2000)];
    return { size: [width, height], description: text(description), keys: buttons(keys) };
  }

  // The caption, and each answer as [message, buffers] for the figure's Link.
  answers(reply) {
    this.checkEnd(reply);
    this.pixels = 0;
    const answers = list(reply.answers, 4).map((each) => this.answer(each));
    return { caption: text(reply.caption), keys: buttons(reply.keys ?? []), answers };
  }

  answer({ n, to, whole, playing, error, ending, printed, sounds, glyphs, sprites, forget, frame, background }) {
    const message = {
      n: within(n, 0, Infinity),
      to: text(to, 20),
      whole: Boolean(whole),
      playing: Boolean(playing),
      error: text(error),
      ending: text(ending),
      printed: text(printed),
      sounds: list(sounds ?? [], 10).map((name) => text(name, 20)),
      glyphs: this.glyphs(glyphs ?? "[]"),
      sprites: this.sprites(sprites ?? {}, forget),
      forget: Boolean(forget),
    };
    return [message, [frame && this.frame(frame), background && fromBase64(this.picture(background))]];
  }

  picture(png) {
    within((this.pixels += pixelsIn(png)), 0, MOST_PIXELS);
    return png;
  }

  sprites(sprites, forget) {
    const before = this.pixels;
    const checked = Object.entries(sprites).map(([name, png]) => [text(name, 20), this.picture(png)]);
    this.kept = within((forget ? 0 : this.kept) + this.pixels - before, 0, 4 * MOST_PIXELS);
    return Object.fromEntries(checked);
  }

  glyphs(json) {
    within(weight(JSON.parse(text(json, Infinity))), 0, MOST_NUMBERS);
    return json;
  }

  // A frame's strings are the caption as HTML, so they are emptied.
  frame(json) {
    const items = list(JSON.parse(json), 1e5).map((item) => (typeof item === "string" ? "" : item));
    this.weights = items.map((item) => {
      if (typeof item === "number") return this.weights[item];
      if (item === "") return 1;
      demand(Array.isArray(item) && OPERATIONS.has(item[0]));
      if (item[0] === "i") this.picture(item[1]);
      if (item[0] !== "e") return weight(item);
      demand(text(item[1], LONGEST_EMOJI) === item[1] && Array.isArray(item[4]));
      return EMOJI_WEIGHT * weight(item);
    });
    within(this.weights.reduce((sum, each) => sum + each, 0), 0, MOST_NUMBERS);
    return new TextEncoder().encode(JSON.stringify(items));
  }
}
