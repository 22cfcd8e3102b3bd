// Requests to the server. Addresses are relative, so each carries the token that the page's own has.

// The server's "no". `key` names the option at fault, if one is.
export class Refusal extends Error {
  constructor({ message, key = null, conflict = false }) {
    super(message);
    Object.assign(this, { key, conflict });
  }
}

export const GONE = "fadekit edit has stopped. What you changed since saving is not in the file.";

// Names this tab, whose newer plan replaces its older one.
export const TAB = crypto.randomUUID();

export async function post(path, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, request).catch(() => {
    throw new Refusal({ message: GONE });
  });
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

export const ask = async (path, body = {}) => (await post(path, body)).json();
