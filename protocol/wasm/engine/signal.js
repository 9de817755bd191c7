// A flag that a worker can read while it is busy, and so cannot be sent a message.
//
// Shared memory does that, but a page has it only if its host sends special headers. Any other page
// makes a blob's address, and raises the flag by revoking that. A worker may fetch it without yielding.

/** @typedef {Int32Array | string} Signal */

/** @returns {Signal} */
export function newSignal() {
  const canShare = typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false;
  return canShare ? new Int32Array(new SharedArrayBuffer(4)) : URL.createObjectURL(new Blob(["down"]));
}

/** Raises a signal for good, which also frees it. @param {Signal} signal */
export function raise(signal) {
  if (typeof signal === "string") URL.revokeObjectURL(signal);
  else Atomics.store(signal, 0, 1);
}

/** @param {Signal} signal @returns {boolean} */
export function isRaised(signal) {
  if (typeof signal !== "string") return Atomics.load(signal, 0) === 1;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", signal, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}
