// Carries the page's requests to `astragal gui`. The static site has a file of its own in this one's
// place, which carries them to a worker.

const RUN_HEADER = "Astragal-Run";

/** These leave the old game behind, so they suit any run of the server. */
const FRESH_ROUTES = ["new", "open"];

/** The run of the server that the page's game belongs to. @type {string | null} */
let run = null;

/** @type {import("./api.js").Transport} */
export async function carry(route, body, signal) {
  const headers = new Headers();
  if (body) headers.set("Content-Type", body instanceof Blob ? "application/octet-stream" : "application/json");
  if (run !== null && !FRESH_ROUTES.includes(route)) headers.set(RUN_HEADER, run);
  const post = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`api/${route}`, { headers, signal, ...post }).catch(() => {
    throw new Error("The board has lost touch with astragal gui. Is it still running?");
  });
  if (response.ok) run = response.headers.get(RUN_HEADER);
  return response;
}
