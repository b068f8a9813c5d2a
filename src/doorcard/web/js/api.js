/**
 * Asks the server, with a POST if there is a body. A refusal is thrown as its message,
 * with the status as its cause.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, body) {
  const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const options = body && { method: "POST", ...(body instanceof Blob ? { body } : json) };
  const response = await fetch(`/api${path}`, options).catch(() => {
    throw new Error("The room cannot be reached. Is it still running?");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  const cause = response.status;
  throw new Error(answer?.detail ?? `The room answered ${cause}.`, { cause });
}
