// Keeps every file of one build of the site, and serves the site from them.
//
// A new build takes over only when every tab of the old one has been closed, so no page mixes two.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const HOME = new URL(".", location.href);
const PREFIX = `astragal ${HOME.pathname} `;
const CACHE = `${PREFIX}{build}`;
const FILES = ["{files}"].map(kept);

/** @param {string} address @returns {string} The address that a file is kept under. */
function kept(address) {
  const { origin, pathname } = new URL(address, HOME);
  return origin + pathname;
}

/** @param {Cache} cache @param {string} file */
async function keep(cache, file) {
  if (await cache.match(file)) return;
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file}: status ${response.status}`);
  // A browser will not show a page from a response that came by a redirect, but it will from a copy.
  await cache.put(file, new Response(response.body, response));
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map((file) => keep(cache, file)));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const asked = kept(event.request.url);
  const file = asked === HOME.href ? kept("index.html") : asked;
  if (!FILES.includes(file)) return;
  event.respondWith(caches.match(file, { cacheName: CACHE }).then((response) => response ?? fetch(event.request)));
});
