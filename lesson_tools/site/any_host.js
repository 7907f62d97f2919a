// The build puts this at the top of Pyodide's loader, where it hides the global `fetch`.
// A cached lock file would name an earlier build's wheels, so the server is always asked.
// A browser compiles WebAssembly only if it has the right type, which some servers do not give.
async function fetch(address, options) {
  const reply = await globalThis.fetch(address, { ...options, cache: "no-cache" });
  const headers = { "Content-Type": "application/wasm" };
  const isMistyped = `${address}`.endsWith(".wasm") && reply.headers.get("Content-Type") !== headers["Content-Type"];
  return reply.ok && isMistyped ? new Response(reply.body, { headers }) : reply;
}
