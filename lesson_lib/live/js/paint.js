// Paints the frames that Python records. recorder.py describes the drawing operations.

const SUBPIXELS = 4;
const EM = 100;
const CAPS = { b: "butt", r: "round", p: "square" };
const JOINS = { m: "miter", r: "round", b: "bevel" };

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

function stamp(ctx, bitmap, [, , across, down, centers]) {
  const view = ctx.getTransform();
  const upright = !across[1] && !down[0];
  ctx.imageSmoothingEnabled = Math.hypot(...across) * view.a < 1.5 * bitmap.width;
  for (const [x, y] of places(centers)) {
    const corner = [x - (across[0] + down[0]) / 2, y - (across[1] + down[1]) / 2];
    const to = view.multiply(new DOMMatrix([...across, ...down, ...corner]));
    if (upright) {
      // On whole pixels, and never too small, so that no line shows between two tiles.
      const grown = (side) => Math.sign(side) * Math.ceil(Math.abs(side) + 0.25);
      ctx.setTransform(grown(to.a), 0, 0, grown(to.d), Math.round(to.e), Math.round(to.f));
    } else {
      ctx.setTransform(to);
    }
    ctx.drawImage(bitmap, 0, 0, 1, 1);
  }
  ctx.setTransform(view);
}

// Each system's emoji have their own margins, so it is the ink that is centred and fitted.
function stampEmoji(ctx, [, emoji, across, down, centers]) {
  ctx.font = `${EM}px "Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", sans-serif`;
  const ink = ctx.measureText(emoji);
  const [left, right, above, below] = ["Left", "Right", "Ascent", "Descent"].map((side) => ink[`actualBoundingBox${side}`]);
  const sides = [...across, ...down].map((part) => part / Math.max(left + right, above + below, EM));
  for (const place of places(centers)) {
    ctx.save();
    ctx.transform(...sides, ...place);
    ctx.fillText(emoji, (left - right) / 2, (above - below) / 2);
    ctx.restore();
  }
}

function paint(ctx, operations, glyphs, sprites) {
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
    } else if (op[0] === "g") {
      if (sprites.has(op[1])) stamp(ctx, sprites.get(op[1]), op);
    } else if (op[0] === "e") {
      stampEmoji(ctx, op);
    } else if (op[0] === "i") {
      stamp(ctx, op.bitmap, op);
    }
  }
  ctx.restore();
}
