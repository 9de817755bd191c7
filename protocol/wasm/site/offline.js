// Has the whole site kept in the browser, so that it works offline after one visit.

/** `service-worker.js` keeps its files under the same name. */
const CACHE = `astragal ${new URL(".", import.meta.url).pathname} {build}`;

/** The other games' networks are fetched after the first move, or after so long without one. */
const PATIENCE_MS = 5000;

let isRegistered = false;

/** A browser allows this only to a site on https or on its own computer. */
export function keepForOffline() {
  if (isRegistered) return;
  isRegistered = true;
  navigator.serviceWorker?.register("service-worker.js").catch((error) => {
    console.warn(`The site will not work offline: ${error.message}`);
  });
}

/**
 * Fetches one of the engine's large files, and keeps it, so that the service worker need not fetch it too.
 * @type {import("./engine/files.js").Download}
 */
export async function download(address) {
  const cache = await globalThis.caches?.open(CACHE).catch(() => undefined);
  const kept = await cache?.match(address);
  if (kept) return kept;
  const response = await fetch(address, { cache: "no-cache" });
  // Where there is no room to keep it, it still serves this visit.
  if (response.ok) await cache?.put(address, response.clone()).catch(() => {});
  return response;
}

setTimeout(keepForOffline, PATIENCE_MS);
