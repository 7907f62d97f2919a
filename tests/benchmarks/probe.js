// Runs in the page: moves a held pointer, and times the pictures that come back.

window.received = 0;
window.WebSocket = class extends WebSocket {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({ data }) => (received += data.byteLength ?? data.length));
  }
};

// How many refreshes of the screen show a new picture, each second.
window.frameRate = async (canvas) => {
  let [frames, seen] = [0, canvas.dataset.frame];
  const start = performance.now();
  while (performance.now() - start < 3000) {
    await new Promise(requestAnimationFrame);
    frames += seen !== (seen = canvas.dataset.frame);
  }
  return (1000 * frames) / (performance.now() - start);
};

window.measure = async (area, target, places) => {
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const screenFrame = () => new Promise(requestAnimationFrame);
  let [next, pictures, shownAt] = [0, 0, 0];
  const move = () => {
    const [clientX, clientY] = places[next++ % places.length];
    const init = { clientX, clientY, bubbles: true, pointerId: 1, pointerType: "mouse", buttons: 1 };
    target.dispatchEvent(new PointerEvent("pointermove", init));
    target.dispatchEvent(new MouseEvent("mousemove", init));
  };
  const shown = () => ([pictures, shownAt] = [pictures + 1, performance.now()]);
  area.addEventListener("load", shown, true); // interact's <img>
  new MutationObserver(shown).observe(area, { subtree: true, attributeFilter: ["data-frame"] });

  // Single moves, each from rest. A figure that a move sets playing is paused again first.
  const delays = [];
  for (let tries = 0; delays.length < 15 && tries < 30; tries++) {
    area.querySelector(".fa-pause")?.click();
    await pause(250 + 17 * Math.random());
    const start = performance.now();
    const before = pictures;
    move();
    while (pictures === before && performance.now() - start < 3000) await pause(1);
    if (pictures > before) delays.push(shownAt - start);
  }
  await pause(500);

  // A three-second drag, one move for each refresh of the screen. A refresh counts as a frame
  // when the picture has changed since the one before.
  let [frames, seen] = [0, pictures];
  const [start, bytesBefore, picturesBefore] = [performance.now(), received, pictures];
  while (performance.now() - start < 3000) {
    move();
    await screenFrame();
    frames += pictures > seen;
    seen = pictures;
  }
  const seconds = (performance.now() - start) / 1000;
  return {
    fps: frames / seconds,
    delay: delays.sort((a, b) => a - b)[delays.length >> 1],
    kB: (received - bytesBefore) / (pictures - picturesBefore) / 1000,
  };
};
