// Fetches the engine's WebAssembly and its networks, each once and only when it is needed.

/** @typedef {(address: URL) => Promise<Response>} Download */

const GZIP_MAGIC = [0x1f, 0x8b];

/** Node's `fetch` reads no files. @type {Download} */
async function fetchOrRead(address) {
  const files = address.protocol === "file:" && Reflect.get(globalThis, "process")?.getBuiltinModule("node:fs/promises");
  return files ? new Response(await files.readFile(address)) : fetch(address);
}

export class Files {
  #download;
  /** @type {Map<string, Promise<Uint8Array<ArrayBuffer>>>} */
  #fetched = new Map();
  /** @type {Promise<WebAssembly.Module> | null} */
  #module = null;

  /** @param {Download} download */
  constructor(download = fetchOrRead) {
    this.#download = download;
  }

  /** @returns {Promise<WebAssembly.Module>} */
  async module() {
    const bytes = await this.#once(new URL("./astragal.wasm.gz", import.meta.url));
    return (this.#module ??= WebAssembly.compile(bytes).catch((error) => {
      throw new Error(`Astragal needs WebAssembly with SIMD, and this browser refused it: ${error.message}`);
    }));
  }

  /** @param {string} name @returns {Promise<Uint8Array>} */
  net(name) {
    return this.#once(new URL(`./${name}.net.planes.gz`, import.meta.url));
  }

  /** A failure is not remembered, so that the next request tries again. @param {URL} address */
  #once(address) {
    const bytes = this.#fetched.get(address.href) ?? this.#unpack(address).catch((error) => {
      this.#fetched.delete(address.href);
      throw new Error(`Could not fetch ${address}: ${error.message}`);
    });
    this.#fetched.set(address.href, bytes);
    return bytes;
  }

  /** @param {URL} address @returns {Promise<Uint8Array<ArrayBuffer>>} */
  async #unpack(address) {
    const response = await this.#download(address);
    if (!response.ok) throw new Error(`status ${response.status}`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    // Some hosts declare a .gz file's encoding, and then the browser has unpacked it.
    if (!GZIP_MAGIC.every((byte, index) => bytes[index] === byte)) return bytes;
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(unpacked).arrayBuffer());
  }
}
