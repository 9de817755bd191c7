// A worker that runs the engine's WebAssembly, in a browser or in Node. `src/lib.rs` is the other half.

import { isRaised } from "./signal.js";

/** @import { Signal } from "./signal.js" */

/**
 * @typedef {object} Message What a worker is sent.
 * @property {WebAssembly.Module} module
 * @property {{call: string}} call One of those that `protocol/src/worker/mod.rs` lists, with its details.
 * @property {Uint8Array} bytes
 * @property {Signal[]} signals Those that stop this call's search, and that tell it of a ponder hit.
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} inbox
 * @property {(jsonLength: number, arePlanes: boolean) => void} call
 */

/** A look at a signal may take a millisecond, so a search looks only so often. */
const POLL_MS = 40;

/** @type {{postMessage(message: object): void, addEventListener: MessagePort["addEventListener"]}} */
const port = Reflect.get(globalThis, "process")?.getBuiltinModule("node:worker_threads").parentPort ?? globalThis;

/** @type {Exports | undefined} */
let wasm;
/** The signals of the call under way, and what the latest look at them found. */
let watch = { signals: /** @type {Signal[]} */ ([]), raised: 0, next: 0 };
let panic = "";

/** @param {number} start @param {number} length @returns {string} */
function text(start, length) {
  // A place beyond 2 GiB arrives as a negative number.
  return new TextDecoder().decode(new Uint8Array(/** @type {Exports} */ (wasm).memory.buffer, start >>> 0, length));
}

/** @returns {number} A bit for each signal that has been raised. */
function signals() {
  if (watch.signals.length > 0 && performance.now() >= watch.next) {
    watch.signals.forEach((signal, bit) => (watch.raised |= ((watch.raised >> bit) & 1 || Number(isRaised(signal))) << bit));
    watch.next = performance.now() + POLL_MS;
  }
  return watch.raised;
}

/** @type {Record<string, (start: number, length: number) => unknown>} */
const shell = {
  milliseconds: () => performance.now(),
  random_bits: () => crypto.getRandomValues(new Uint32Array(1))[0],
  signals,
  begin_search: () => port.postMessage({ searching: true }),
  say: (start, length) => port.postMessage({ lines: text(start, length) }),
  reply: (start, length) => port.postMessage(JSON.parse(text(start, length))),
  panicked: (start, length) => (panic = text(start, length)),
};

/** @param {Message} message */
async function meet({ module, call, bytes, signals }) {
  wasm ??= /** @type {Exports} */ ((await WebAssembly.instantiate(module, { shell })).exports);
  watch = { signals, raised: 0, next: 0 };
  const json = new TextEncoder().encode(JSON.stringify(call));
  const start = wasm.inbox(json.length + bytes.length) >>> 0;
  const memory = new Uint8Array(wasm.memory.buffer);
  memory.set(json, start);
  memory.set(bytes, start + json.length);
  wasm.call(json.length, call.call === "supplyNet");
}

port.addEventListener("message", (/** @type {MessageEvent<Message>} */ { data }) => {
  meet(data).catch((error) => port.postMessage({ crash: panic || `${error}` }));
});
