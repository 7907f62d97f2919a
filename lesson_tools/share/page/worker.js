// Python, inside the sandbox. It has no network, so the page hands it every file.

const HOME = "sandbox://python/";
const asModule = (text) => import(`data:text/javascript,${encodeURIComponent(text)}`);

async function startPython({ loader, engine, lock, packages, files }) {
  globalThis.fetch = async (address) => {
    const name = `${address}`.replace(HOME, "");
    if (!files.has(name)) throw new TypeError("A shared game has no network.");
    return new Response(files.get(name), { headers: { "Content-Type": "application/wasm" } });
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([loader, engine].map(asModule));
  const places = { indexURL: HOME, packageBaseUrl: HOME, lockFileContents: lock };
  const python = await loadPyodide({ ...places, createPyodideModule, packages, stdout() {}, stderr() {} });
  files.clear();
  python.FS.mkdir("/drive"); // where the library expects a student's files
  python.FS.chdir("/drive");
  python.pyimport("lesson_tools.share.nothing"); // first, as it stands in for IPython
  return python.pyimport("lesson_tools.share.player").Player();
}

onmessage = async ({ data, ports: [port] }) => {
  try {
    const player = await startPython(data);
    port.onmessage = ({ data: request }) => {
      try {
        port.postMessage(player.reply(request));
      } catch (error) {
        port.postMessage(JSON.stringify({ failure: `${error}` }));
      }
    };
    port.postMessage("{}");
  } catch (error) {
    port.postMessage(JSON.stringify({ failure: `${error}` }));
  }
};
