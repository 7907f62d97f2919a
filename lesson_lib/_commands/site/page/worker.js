// Runs work.py once, for work.js and update.js.

const FILES = ["work.py", "_notebook.py", "released.json"];

onmessage = async ({ data: { archive, ...request } }) => {
  try {
    const { loadPyodide } = await import("../python/pyodide.js");
    const texts = FILES.map((name) => fetch(name, { cache: "no-cache" }).then((reply) => reply.text()));
    const python = await loadPyodide();
    python.FS.mkdir("lesson_lib");
    for (const [place, name] of FILES.entries()) python.FS.writeFile(`lesson_lib/${name}`, await texts[place]);
    const bytes = archive ? [python.toPy(archive).tobytes()] : [];
    postMessage(JSON.parse(python.pyimport("lesson_lib.work").answer(JSON.stringify(request), ...bytes)));
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
