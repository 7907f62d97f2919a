// The build puts this at the top of JupyterLite's service worker, which a browser always checks
// for changes. So it reaches even a page that the browser has kept from an earlier release.

addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate") return;
  event.stopImmediatePropagation();
  event.respondWith(fetch(event.request, { cache: "no-cache" }));
});

// A page that can tell by itself when it is out of date holds this lock. See hosts.py.
addEventListener("activate", async () => {
  await clients.claim();
  const pages = await clients.matchAll();
  await new Promise((done) => setTimeout(done, 3000)); // for a page that is reloading by itself
  const { held } = await navigator.locks.query();
  const upToDate = held.filter(({ name }) => name === "checks its version").map(({ clientId }) => clientId);
  for (const page of pages) {
    if (page.url.includes("/notebooks/") && !upToDate.includes(page.id)) page.navigate(page.url).catch(() => {});
  }
});

