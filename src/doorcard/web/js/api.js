const NO_CONTENT = 204;

/**
 * Fetches from the server. Every failure is thrown as an Error whose message is fit to show, with
 * the HTTP status as its cause if the server answered.
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function request(address, options) {
  const response = await fetch(address, options).catch(unreachable);
  if (response.ok) return response;
  const [cause, answer] = [response.status, await response.json().catch(() => undefined)];
  throw new Error(answer?.detail ?? `The room answered with error ${cause}.`, { cause });
}

/** For a broken connection, which can also happen halfway through an answer. @returns {never} */
export function unreachable() {
  throw new Error("The room cannot be reached. Is it still running?");
}

/**
 * Calls the server's API, with a POST if there is a body.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, body) {
  const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const options = body && { method: "POST", ...(body instanceof Blob ? { body } : json) };
  const response = await request(`/api${path}`, options);
  return response.status === NO_CONTENT ? undefined : response.json().catch(unreachable);
}
