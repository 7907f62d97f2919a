// The build puts this at the top of JupyterLite's service worker, which a browser always checks
// for changes. So it reaches even a page that the browser has kept from an earlier release.

addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate") return;
  event.stopImmediatePropagation();
  event.respondWith(fetch(event.request, { cache: "no-cache" }));
});

// A page that can tell by itself when it is out of date holds a lock with its address: see hosts.py.
addEventListener("activate", async () => {
  await clients.claim();
  await new Promise((done) => setTimeout(done, 3000)); // for a page that is reloading by itself
  const pages = (await clients.matchAll()).filter(({ url }) => url.includes("/notebooks/"));
  const locks = (await navigator.locks.query()).held.map(({ name }) => name).filter((name) => name.startsWith("checks its version"));
  if (pages.length <= locks.length) return;
  for (const page of pages) if (!locks.includes(`checks its version ${page.url}`)) page.navigate(page.url).catch(() => {});
});

