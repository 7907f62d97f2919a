// Finds a file that the site needs and its host does not deliver, so that the page can name it.

const APP = new URL("../", import.meta.url).href;
const LIST = `${APP}needed.json`; // from the build: each address, with its size if that is fixed
const PATIENCE = 45000; // ms, for the first byte of a file
const AT_ONCE = 4;

async function ask(address, read, headers) {
  const stopper = new AbortController();
  const timer = setTimeout(() => stopper.abort(), PATIENCE);
  try {
    return await read(await fetch(address, { headers, cache: "no-store", signal: stopper.signal }));
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    stopper.abort(); // a server that ignores Range would send the whole file
  }
}

// A filter or a login page sends HTML in a file's place, and a broken upload leaves it short.
function looksRight({ ok, headers }, address, size) {
  const type = headers.get("Content-Type") ?? "";
  const length = Number(headers.get("Content-Range")?.split("/")[1] ?? headers.get("Content-Length"));
  if (!ok || (size && length && length !== size && !headers.has("Content-Encoding"))) return false;
  return address.endsWith(".js") ? /(java|ecma)script/.test(type) : /html/.test(type) === address.endsWith(".html");
}

// Jupyter has hundreds of scripts and the site many lessons. Only those it has asked for matter.
function askedFor() {
  const addresses = performance.getEntriesByType("resource").map(({ name }) => name.split("?")[0]);
  return addresses.filter((address) => address.startsWith(APP) && /\.(js|ipynb)$/.test(address));
}

// The address of the first such file, or null.
export async function findMissing() {
  const needed = await ask(LIST, (reply) => reply.ok && reply.json());
  if (!needed) return LIST;
  const sizes = new Map(Object.entries(needed).map(([name, size]) => [APP + name, size]));
  const addresses = [...new Set([...sizes.keys(), ...askedFor()])];
  const arrives = (address) => ask(address, (reply) => looksRight(reply, address, sizes.get(address)), { Range: "bytes=0-0" });
  while (addresses.length) {
    const some = addresses.splice(0, AT_ONCE);
    for (const [place, arrival] of some.map(arrives).entries()) if (!(await arrival)) return some[place];
  }
  return null;
}
