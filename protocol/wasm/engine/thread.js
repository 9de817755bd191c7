// One worker, as the program that owns it sees it: calls are made one at a time, in order.

/** @import { Files } from "./files.js" */
/** @import { Signal } from "./signal.js" */

/**
 * @typedef {object} Extras
 * @property {Uint8Array} [bytes] What goes with the call.
 * @property {Signal[]} [signals] Those that stop its search, and that tell it of a ponder hit.
 * @property {(line: string) => void} [onLine] Hears each line of the protocol.
 * @property {() => void} [onSearch] Hears that its search is under way.
 */

/** @typedef {{value?: any, net?: string, error?: string, crash?: string, lines?: string, searching?: true}} Reply */

/** What a call ends with when its thread is ended first. */
export class Ended extends Error {}

/**
 * @param {(reply: Reply) => void} hear
 * @returns {{postMessage(message: object): void, terminate(): unknown, ref?(): void, unref?(): void}}
 */
function startWorker(hear) {
  const threads = Reflect.get(globalThis, "process")?.getBuiltinModule?.("node:worker_threads");
  if (threads) {
    // The program's own flags, such as --input-type, may not suit a worker.
    const worker = new threads.Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
    return worker.on("message", hear).on("error", (/** @type {Error} */ error) => hear({ crash: error.message }));
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("message", ({ data }) => hear(data));
  worker.addEventListener("error", ({ message }) => hear({ crash: message ?? "its worker could not be loaded" }));
  return worker;
}

export class Thread {
  #files;
  /** @type {ReturnType<typeof startWorker> | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #latestCall = Promise.resolve();
  /** @type {{resolve: (reply: Reply) => void, reject: (error: Error) => void, extras: Extras} | null} */
  #awaited = null;
  /** @type {Error | null} */
  #end = null;

  /** @param {Files} files */
  constructor(files) {
    this.#files = files;
  }

  get hasEnded() {
    return this.#end !== null;
  }

  /** @param {{call: string} & Record<string, unknown>} call @param {Extras} [extras] @returns {Promise<any>} */
  call(call, extras = {}) {
    const value = this.#latestCall.then(() => this.#meet(call, extras));
    this.#latestCall = value.catch(() => {});
    return value;
  }

  /** Ends the worker, even in the middle of a search, and with it every call. @param {Error} [cause] */
  end(cause = new Ended("The engine has been ended.")) {
    this.#end ??= cause;
    this.#worker?.terminate();
    this.#awaited?.reject(this.#end);
  }

  /** @param {{call: string}} call @param {Extras} extras @returns {Promise<unknown>} */
  async #meet(call, extras) {
    const { value, net, error } = await this.#exchange(call, extras);
    if (error !== undefined) throw new Error(error);
    if (net === undefined) return value;
    await this.#meet({ call: "supplyNet" }, { bytes: await this.#files.net(net) });
    return this.#meet(call, extras);
  }

  /** @param {{call: string}} call @param {Extras} extras @returns {Promise<Reply>} */
  async #exchange(call, extras) {
    const module = await this.#files.module();
    if (this.#end) throw this.#end;
    const worker = (this.#worker ??= startWorker((reply) => this.#hear(reply)));
    worker.postMessage({ module, call, bytes: extras.bytes ?? new Uint8Array(), signals: extras.signals ?? [] });
    // An idle worker must not keep Node from exiting.
    worker.ref?.();
    return new Promise((resolve, reject) => (this.#awaited = { resolve, reject, extras })).finally(() => worker.unref?.());
  }

  /** @param {Reply} reply */
  #hear(reply) {
    if (reply.crash !== undefined) return this.end(new Error(`The engine has crashed: ${reply.crash}`));
    if (!this.#awaited || this.#end) return;
    const { resolve, extras } = this.#awaited;
    if (reply.lines !== undefined) reply.lines.split("\n").slice(0, -1).forEach((line) => extras.onLine?.(line));
    else if (reply.searching) extras.onSearch?.();
    else resolve(reply);
  }
}
