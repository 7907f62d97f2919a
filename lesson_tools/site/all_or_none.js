// Pyodide starts even if a package did not arrive, and a cell then fails for no clear reason.
// The kernel loads it through this file, so the start fails instead, and the page names the file.

import { loadPyodide as load } from "./pyodide.js";

export async function loadPyodide(options) {
  const python = await load(options);
  const lost = options.packages.filter((name) => !(name in python.loadedPackages));
  if (lost.length) throw new Error(`These packages did not arrive: ${lost}`);
  return python;
}
