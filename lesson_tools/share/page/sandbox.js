// Runs a stranger's Python where it can harm nobody.
//
// A frame with `sandbox` and without `allow-same-origin` has an opaque origin, which has no storage.
// The frame's policy allows no request, and its worker inherits both. The game runs in that worker,
// so it has no document either. Its one way out is a port, on which each request gets one reply.

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:";
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
  addEventListener("message", ({ data: { worker, python }, ports }) => {
    window.worker = new Worker("data:text/javascript," + encodeURIComponent(worker), { type: "module" });
    window.worker.postMessage(python, [...ports, ...python.files.values()]);
  }, { once: true });
</script>`;
const MOST_CHARACTERS = 16e6; // in one reply

// Its `reason` names the words to show.
export class Stopped extends Error {
  constructor(reason, detail = "") {
    super(detail);
    this.reason = reason;
  }
}

async function download(name, cache = "no-cache") {
  const reply = await fetch(new URL(name, import.meta.url), { cache });
  if (!reply.ok) throw new Error(`${name}: ${reply.status}`);
  return reply;
}

// The lessons' own Python, so that a student's browser has it already. See pages.py for `wanted`.
async function sitePython({ loader, engine, lock, others, wanted }, game, progress) {
  const text = async (name) => (await download(`../python/${name}`)).text();
  const python = { lock: await text(lock), files: new Map() };
  const wheels = Object.values(JSON.parse(python.lock).packages).filter(({ name }) => name in wanted && new RegExp(wanted[name]).test(game));
  const names = [...others, ...wheels.map((wheel) => wheel.file_name)];
  const keep = async (name) => {
    const cache = others.includes(name) ? "no-cache" : "default"; // a wheel's name has its hash
    python.files.set(name, await (await download(`../python/${name}`, cache)).arrayBuffer());
    progress(python.files.size / names.length);
  };
  [python.loader, python.engine] = await Promise.all([text(loader), text(engine), ...names.map(keep)]);
  return { ...python, packages: wheels.map((wheel) => wheel.name) };
}

export class Sandbox {
  waiting = []; // a request for each reply that is due
  closed = false;

  // `onStop` hears once why the sandbox was closed.
  constructor(onStop) {
    this.onStop = onStop;
  }

  async open(names, game, progress) {
    const worker = await (await download("worker.js")).text();
    const python = await sitePython(names, game, progress);
    const frame = (this.frame = Object.assign(document.createElement("iframe"), { hidden: true }));
    frame.setAttribute("sandbox", "allow-scripts");
    frame.srcdoc = FRAME;
    await new Promise((onload) => document.body.append(Object.assign(frame, { onload })));
    const { port1, port2 } = new MessageChannel();
    this.port = Object.assign(port1, { onmessage: ({ data }) => this.receive(data) });
    frame.contentWindow.postMessage({ worker, python }, "*", [port2, ...python.files.values()]);
    this.timer = setInterval(() => this.countDown(), 1000);
    const { failure } = await this.expect(300, "noPython");
    if (failure) throw new Error(failure);
  }

  // The reply is a stranger's data, for guard.js.
  ask(request, seconds) {
    this.port.postMessage(JSON.stringify(request));
    return this.expect(seconds, "endless");
  }

  expect(seconds, reason) {
    return new Promise((resolve) => this.waiting.push({ resolve, seconds, reason }));
  }

  // In beats, so that a laptop's sleep is not taken for an endless loop.
  countDown() {
    const [oldest] = this.waiting;
    if (oldest && oldest.seconds-- <= 0) this.stop(new Stopped(oldest.reason));
  }

  receive(text) {
    try {
      if (typeof text !== "string" || text.length > MOST_CHARACTERS) throw new Error("not a reply");
      this.waiting.shift().resolve(JSON.parse(text)); // it throws if nothing was asked
    } catch (error) {
      this.stop(error);
    }
  }

  // The worker ends with its frame, even in the middle of a loop.
  stop(error) {
    if (this.closed) return;
    this.closed = true;
    clearInterval(this.timer);
    if (this.port) Object.assign(this.port, { onmessage: null }).close();
    this.frame?.remove();
    this.onStop(error instanceof Stopped ? error : new Stopped("refused"));
  }
}
