// Runs work.py once, for work.js.

onmessage = async ({ data: { archive, ...request } }) => {
  try {
    const { loadPyodide } = await import("../python/pyodide.mjs");
    const [python, source] = await Promise.all([loadPyodide(), fetch("work.py")]);
    python.runPython(await source.text());
    const bytes = archive && python.toPy(archive).tobytes();
    postMessage(JSON.parse(python.globals.get("answer")(JSON.stringify(request), bytes)));
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
