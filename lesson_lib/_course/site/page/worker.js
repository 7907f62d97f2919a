// Runs one of our Python scripts once, for work.js and update.js.

onmessage = async ({ data: { script, archive, ...request } }) => {
  try {
    const { loadPyodide } = await import("../python/pyodide.mjs");
    const [python, source] = await Promise.all([loadPyodide(), fetch(script, { cache: "no-cache" })]);
    python.runPython(await source.text());
    const bytes = archive ? [python.toPy(archive).tobytes()] : [];
    postMessage(JSON.parse(python.globals.get("answer")(JSON.stringify(request), ...bytes)));
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
