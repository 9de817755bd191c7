// Carries the page's requests to a worker that keeps the table, and that table's searches to workers
// of their own. It takes the place of the transport to `astragal gui`.

import { Files } from "./engine/files.js";
import { Ended, Thread } from "./engine/thread.js";
import { download, keepForOffline } from "./offline.js";
import { recall, remember } from "./memory.js";

/** @typedef {{status: number, body: string, version: number}} Met */

/** The requests that work long by themselves. Each has a worker, so that the table never waits. */
const SLOW_ROUTES = ["analysis", "review", "rollout"];

/** Sites under other paths of the same host keep other games. */
const PACK_KEY = `astragal ${new URL(".", import.meta.url).pathname}`;

const files = new Files(download);
/** The workers, by their jobs. @type {Map<string, Promise<Thread>>} */
const threads = new Map();
/** The searches under way, each with the version of the game that it is for. @type {Set<{thread: Thread, version: number}>} */
const searches = new Set();
/** The version that the stored pack is of. */
let packed = 0;

/** @returns {Record<string, number>} What the address says, as flags would to `astragal gui`. */
function settings() {
  const given = [...new URLSearchParams(location.search)].filter(([name]) => ["seed", "nodes", "movetime"].includes(name));
  return Object.fromEntries(given.map(([name, value]) => {
    if (/^\d{1,9}$/.test(value) && (Number(value) > 0 || name === "seed")) return [name, Number(value)];
    throw new Error(`In the address, ${name} expects a whole number up to 999999999, and above 0 for a limit.`);
  }));
}

/** @param {Thread} thread @param {string} route @param {Uint8Array} [bytes] @param {object[]} [found] */
const request = (thread, route, bytes, found = []) => thread.call({ call: "request", route, found }, { bytes });

/** @param {string} job @returns {Promise<Thread>} */
async function start(job) {
  const thread = new Thread(files);
  try {
    if (job === "table" || SLOW_ROUTES.includes(job)) await thread.call({ call: "lay", ...settings() });
    if (job === "table") await unpack(thread);
    return thread;
  } catch (error) {
    thread.end();
    throw error;
  }
}

/** The worker for a job; a new one, if the last has been ended. @param {string} job @returns {Promise<Thread>} */
function threadFor(job) {
  const alive = threads.get(job)?.then((thread) => (thread.hasEnded ? start(job) : thread), () => start(job));
  const thread = alive ?? start(job);
  threads.set(job, thread);
  return thread;
}

/** Takes up this tab's game, or else the one that was played last in any. @param {Thread} table */
async function unpack(table) {
  const pack = recall("tab", PACK_KEY) ?? recall("browser", PACK_KEY);
  if (pack === null) return;
  /** @type {Met} */
  const { status, body, version } = await request(table, "unpack", new TextEncoder().encode(pack));
  packed = version;
  if (status !== 200) console.warn(`The stored game could not be read: ${body}`);
}

/** @param {Thread} table */
async function pack(table) {
  /** @type {Met} */
  const { body, version } = await request(table, "pack");
  packed = version;
  remember("tab", PACK_KEY, body);
  remember("browser", PACK_KEY, body);
}

/** @param {{seat: string | null}} order @param {number} version @returns {Promise<object>} What was found. */
async function search(order, version) {
  const running = { thread: await threadFor(order.seat ?? "adviser"), version };
  searches.add(running);
  return running.thread.call({ call: "search", order }).finally(() => searches.delete(running));
}

/** @param {string} route @param {Uint8Array} bytes @returns {Promise<Met>} */
async function askTable(route, bytes) {
  const table = await threadFor("table");
  const found = [];
  let outcome = await request(table, route, bytes);
  while (outcome.order) {
    found.push(await search(outcome.order, outcome.version));
    outcome = await request(table, route, bytes, found);
  }
  // A search for a state that has passed is stopped by ending its worker.
  for (const { thread, version } of searches) if (version < outcome.version) thread.end();
  if (outcome.version !== packed || route === "sheet") await pack(table);
  if (route === "act") keepForOffline();
  return outcome;
}

/** @param {string} route @param {Uint8Array} bytes @param {AbortSignal} [signal] @returns {Promise<Met>} */
async function askApart(route, bytes, signal) {
  const thread = await threadFor(route);
  signal?.throwIfAborted();
  const end = () => thread.end();
  signal?.addEventListener("abort", end);
  return request(thread, route, bytes).finally(() => signal?.removeEventListener("abort", end));
}

/** @type {import("./api.js").Transport} */
export async function carry(route, body, signal) {
  const file = body instanceof Blob ? body : new Blob(body ? [JSON.stringify(body)] : []);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    const met = await (SLOW_ROUTES.includes(route) ? askApart(route, bytes, signal) : askTable(route, bytes));
    return new Response(met.body, { status: met.status });
  } catch (error) {
    if (error instanceof Ended) return new Response("The game has moved on.", { status: 409 });
    throw error;
  }
}
