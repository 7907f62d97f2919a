// Runs browser/work.py once, for work.js.

onmessage = async ({ data: { archive, ...request } }) => {
  try {
    const { loadPyodide } = await import("../python/pyodide.js");
    const code = fetch("work.zip", { cache: "no-cache" }).then((reply) => reply.arrayBuffer());
    const python = await loadPyodide();
    python.unpackArchive(await code, "zip");
    const bytes = archive ? [python.toPy(archive).tobytes()] : [];
    postMessage(JSON.parse(python.pyimport("lesson_tools.browser.work").answer(JSON.stringify(request), ...bytes)));
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
