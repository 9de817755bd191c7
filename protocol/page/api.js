// Makes the page's requests. `src/table/page/requests.rs` lists them.

import { carry } from "./transport.js";

/** @typedef {(route: string, body?: object | Blob, signal?: AbortSignal) => Promise<Response>} Transport */

/** The server's answer to a request made for a game that has since moved on. */
export class Stale extends Error {}

/** Its answer to a page whose game was that of an earlier run. */
export class Gone extends Error {}

/** @type {Record<number, typeof Stale | undefined>} */
const ERRORS = { 409: Stale, 410: Gone };

/**
 * @param {string} route
 * @param {object | Blob} [body] JSON, or a file.
 * @param {AbortSignal} [signal] Gives the request up.
 * @returns {Promise<Response>}
 */
export async function request(route, body, signal) {
  const response = await carry(route, body, signal);
  if (response.ok) return response;
  throw new (ERRORS[response.status] ?? Error)(await response.text());
}

/**
 * @template Reply
 * @param {string} route
 * @param {object | Blob} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
export async function ask(route, body, signal) {
  return (await request(route, body, signal)).json();
}

/** @param {unknown} error @returns {string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
