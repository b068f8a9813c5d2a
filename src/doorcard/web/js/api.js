const NO_CONTENT = 204;
const UNREACHABLE = "The room cannot be reached. Is it still running?";

/**
 * Calls the server's API, with a POST if there is a body. Every failure is thrown as an Error whose
 * message is fit to show, with the HTTP status as its cause if the server answered.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, body) {
  const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const options = body && { method: "POST", ...(body instanceof Blob ? { body } : json) };
  const response = await fetch(`/api${path}`, options).catch(() => {
    throw new Error(UNREACHABLE);
  });
  const answer = await response.json().catch(() => undefined);
  const cause = response.status;
  if (!response.ok) {
    throw new Error(answer?.detail ?? `The room answered with error ${cause}.`, { cause });
  }
  // The connection can also break halfway through an answer.
  if (answer === undefined && cause !== NO_CONTENT) throw new Error(UNREACHABLE);
  return answer;
}
