// The service worker. The build puts RELEASE and FILES in front of this, so each release is a new worker.

const CACHE = `wartable-${RELEASE}`;
const RULES = "/api/internal/games";
// What is read with no connection: the page, the rules, the armies and their cards, and the list of games.
const KEPT = /^\/(api\/internal\/(games(\/[^/]+\/armies(\/[^/]+\/cards)?)?|matches))?$/;
const PATIENCE_MS = 5000;

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method !== "GET" || origin !== location.origin) return;
  if (FILES.includes(pathname)) event.respondWith(keptFirst(event.request));
  else if (KEPT.test(pathname)) event.respondWith(freshFirst(event, pathname));
});

async function install() {
  await (await caches.open(CACHE)).addAll(["/", RULES, ...FILES]);
  await skipWaiting();
}

/** The old client goes. Its armies stay, until the page has fetched them again. */
async function takeOver() {
  const cache = await caches.open(CACHE);
  for (const name of await caches.keys()) {
    if (name === CACHE) continue;
    const old = await caches.open(name);
    for (const request of await old.keys()) {
      const isData = new URL(request.url).pathname.startsWith(`${RULES}/`);
      if (isData && !(await cache.match(request))) await cache.put(request, dated(await old.match(request)));
    }
    await caches.delete(name);
  }
  await clients.claim();
}

function dated(response) {
  return new Response(response.body, { headers: [...response.headers, ["Wartable-Dated", "yes"]] });
}

async function keptFirst(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

/** A slow network counts as none, and so does a proxy whose server is down. */
async function freshFirst(event, path) {
  const cache = await caches.open(CACHE);
  const fresh = fetch(event.request).then(async (response) => {
    // The page is kept only at install, with the files that it names.
    if (response.ok && path !== "/") await cache.put(path, response.clone());
    if (response.status === 404) await cache.delete(path);
    return response;
  });
  event.waitUntil(fresh.catch(() => undefined));
  const kept = await cache.match(path);
  if (!kept) return fresh;
  const late = new Promise((done) => setTimeout(done, PATIENCE_MS, kept));
  return Promise.race([
    fresh.then((response) => (response.status >= 500 ? kept : response)).catch(() => kept),
    late,
  ]);
}
