// Astragal as an ES module that speaks the protocol. `astragal.d.ts` documents it.
//
// A worker reads nothing while it searches, so there are two. Both follow the game; one searches, and
// the other answers queries meanwhile. This file keeps the order that the protocol promises.

import { Files } from "./files.js";
import { newSignal, raise } from "./signal.js";
import { Thread } from "./thread.js";

/** @import { Engine as Declared, Listener } from "./astragal.js" */
/** @import { Signal } from "./signal.js" */

/** @typedef {{stop: Signal, hit: Signal}} Ticket The handle on a search, made as soon as it is asked for. */

const files = new Files();

/** @implements {Declared} */
export class Engine {
  #searcher = new Thread(files);
  #clerk = new Thread(files);
  /** @type {Set<Listener>} */
  #listeners = new Set();
  /** @type {Set<Ticket>} */
  #tickets = new Set();
  /** Settles when every line sent so far has been looked at. @type {Promise<unknown>} */
  #read = Promise.resolve();
  /** Settles when every command has been obeyed, or is a search that is under way. @type {Promise<unknown>} */
  #obeyed = Promise.resolve();
  /** Settles when the latest search has ended. @type {Promise<unknown>} */
  #searched = Promise.resolve();
  #hasQuit = false;

  static async start() {
    const engine = new Engine();
    const wake = (/** @type {Thread} */ thread) => thread.call({ call: "classify", line: "" });
    await Promise.all([engine.#searcher, engine.#clerk].map(wake));
    return engine;
  }

  /** @param {Listener} listener */
  listen(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** @param {string} text */
  send(text) {
    const replies = Promise.all(text.split("\n").map((line) => this.#accept(line))).then((lists) => lists.flat());
    // A program may listen, and ignore the promise. A failure then reaches it as an error line.
    replies.catch((error) => this.#hasQuit || this.#say(`info string error: ${error.message}`));
    return replies;
  }

  /** @param {string} path @param {string | Uint8Array} contents */
  async addFile(path, contents) {
    const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
    await Promise.all([this.#searcher, this.#clerk].map((thread) => thread.call({ call: "store", path }, { bytes })));
  }

  terminate() {
    this.#hasQuit = true;
    this.#searcher.end();
    this.#clerk.end();
  }

  /** @param {string} line */
  #say(line) {
    // Each is called apart, so that one that throws costs the others nothing.
    for (const listener of this.#listeners) queueMicrotask(() => listener(line));
  }

  /** @param {string} line @returns {Promise<string[]>} The replies, once they are all in. */
  #accept(line) {
    /** @type {string[]} */
    const replies = [];
    const onLine = (/** @type {string} */ reply) => {
      replies.push(reply);
      this.#say(reply);
    };
    return new Promise((resolve, reject) => {
      const read = async () => {
        if (this.#hasQuit) throw new Error("The engine has quit.");
        const kind = await this.#clerk.call({ call: "classify", line });
        this.#dispatch(kind, line, onLine).then(() => resolve(replies), reject);
      };
      this.#read = this.#read.then(read).catch(reject);
    });
  }

  /** @param {string | null} kind @param {string} line @param {Listener} onLine @returns {Promise<unknown>} */
  async #dispatch(kind, line, onLine) {
    const call = { call: "obey", line };
    switch (kind) {
      case "stop":
        return this.#tickets.forEach(({ stop }) => raise(stop));
      case "ponderhit":
        return this.#tickets.forEach(({ hit }) => raise(hit));
      case "quit":
        this.#hasQuit = true;
        this.#tickets.forEach(({ stop }) => raise(stop));
        return this.#inTurn(() => this.#searched.then(() => this.terminate()));
      case "query":
        return this.#inTurn(() => this.#clerk.call(call, { onLine }));
      case "change":
        // The searcher takes calls in order, so this waits for a search. The clerk's replies would be the same.
        return this.#inTurn(() => Promise.all([this.#searcher.call(call, { onLine }), this.#clerk.call(call)]));
      case "search":
        return this.#search(call, onLine);
    }
  }

  /** @param {() => Promise<unknown>} obey Is run once all that was sent before it has been obeyed. */
  #inTurn(obey) {
    const obeyed = this.#obeyed.then(obey);
    this.#obeyed = obeyed.catch(() => {});
    return obeyed;
  }

  /** @param {{call: string}} call @param {Listener} onLine */
  async #search(call, onLine) {
    const ticket = { stop: newSignal(), hit: newSignal() };
    const signals = [ticket.stop, ticket.hit];
    this.#tickets.add(ticket);
    await new Promise((resolve, reject) => {
      const begin = (/** @type {(value?: unknown) => void} */ onSearch) => {
        this.#searched = this.#searcher.call(call, { onLine, signals, onSearch }).then(resolve, reject).then(onSearch);
      };
      void this.#inTurn(() => new Promise(begin));
    }).finally(() => {
      this.#tickets.delete(ticket);
      signals.forEach(raise);
    });
  }
}
