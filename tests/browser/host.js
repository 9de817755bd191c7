// The plainest of static hosts: a folder under a sub-path, with no compression, no caching and no
// headers but the type. SITE names the folder that `protocol/wasm/build` wrote, if it is not target/site.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const SITE = process.env.SITE ?? fileURLToPath(new URL("../../target/site", import.meta.url));

const PATH = "/some/where/";
const TYPES = { ".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

export class Host {
  /** Each file that has been served, with its size. */
  served = [];

  static async start() {
    if (!existsSync(join(SITE, "index.html"))) throw new Error(`there is no site; run protocol/wasm/build ${SITE}`);
    const host = new Host();
    host.server = createServer((request, response) => host.#serve(request, response)).listen(0, "127.0.0.1");
    await once(host.server, "listening");
    host.address = `http://127.0.0.1:${host.server.address().port}${PATH}`;
    return host;
  }

  get bytes() {
    return this.served.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  async #serve(request, response) {
    const { pathname } = new URL(request.url, this.address);
    const name = pathname.slice(PATH.length) || "index.html";
    const body = pathname.startsWith(PATH) && (await readFile(join(SITE, name)).catch(() => null));
    if (!body) return response.writeHead(404).end();
    this.served.push({ name, bytes: body.length });
    response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" }).end(body);
  }
}
