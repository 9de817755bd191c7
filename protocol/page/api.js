// Makes the page's requests. `src/table/page/requests.rs` lists them.

import { carry } from "./transport.js";

/** @typedef {(route: string, body?: object | Blob) => Promise<Response>} Transport */

/** The server's answer to a request made for a game that has since moved on. */
export class Stale extends Error {}

/**
 * @param {string} route
 * @param {object | Blob} [body] JSON, or a file.
 * @returns {Promise<Response>}
 */
export async function request(route, body) {
  const response = await carry(route, body);
  if (response.ok) return response;
  throw new (response.status === 409 ? Stale : Error)(await response.text());
}

/**
 * @template Reply
 * @param {string} route
 * @param {object | Blob} [body]
 * @returns {Promise<Reply>}
 */
export async function ask(route, body) {
  return (await request(route, body)).json();
}

/** @param {unknown} error @returns {string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
