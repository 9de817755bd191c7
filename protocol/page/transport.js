// Carries the page's requests to `astragal gui`. The static site has a file of its own in this one's
// place, which carries them to a worker.

/** @type {import("./api.js").Transport} */
export function carry(route, body) {
  const type = body instanceof Blob ? "application/octet-stream" : "application/json";
  const post = body && {
    method: "POST",
    headers: { "Content-Type": type },
    body: body instanceof Blob ? body : JSON.stringify(body),
  };
  return fetch(`api/${route}`, post).catch(() => {
    throw new Error("The board has lost touch with astragal gui. Is it still running?");
  });
}
