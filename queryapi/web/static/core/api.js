/** An answer of the API that is not a success, or the lack of any, in words. */
export class Problem extends Error {
  /**
   * @param {string} message
   * @param {number} [status] 0 when no answer came.
   * @param {string} [location] The field at fault.
   */
  constructor(message, status = 0, location = "") {
    super(message);
    this.status = status;
    this.location = location;
  }
}

/**
 * @typedef {object} Call
 * @property {string} [method]
 * @property {object} [json]
 * @property {Blob} [bytes]
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 */

/** Calls one server's REST API. */
export class Api {
  /**
   * @param {URL} server Ends in a slash.
   * @param {string} token A key or token, or "" for none.
   * @param {(problem: Problem) => void} onrefused Called when the server wants another token.
   */
  constructor(server, token, onrefused) {
    this.server = server;
    this.token = token;
    this.onrefused = onrefused;
  }

  /** @param {string} path Below /v1/. */
  url(path) {
    return new URL(`v1/${path}`, this.server).href;
  }

  /**
   * @param {string} path
   * @param {Call} [call]
   * @returns {Promise<Response>}
   */
  async send(path, { json, bytes, method = json || bytes ? "POST" : "GET", headers, signal } = {}) {
    const { token } = this;
    const response = await fetch(this.url(path), {
      method,
      signal,
      body: json ? JSON.stringify(json) : bytes,
      headers: {
        ...headers,
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(json && { "Content-Type": "application/json" }),
        ...(bytes && { "Content-Type": "application/octet-stream" }),
      },
    }).catch((error) => {
      throw signal?.aborted ? error : new Problem(this.#unreachable());
    });
    if (response.ok) return response;

    const body = await response.json().catch(() => ({}));
    signal?.throwIfAborted();
    const fault = body.errors?.[0];
    const message = fault?.message ?? body.detail ?? `the server answered ${response.status} ${response.statusText}`;
    const problem = new Problem(message, response.status, fault?.location?.replace(/^body\./, ""));
    if (response.status === 401 && token === this.token) this.onrefused(problem);
    throw problem;
  }

  /**
   * @template T
   * @param {string} path
   * @param {Call} [call]
   * @returns {Promise<T>}
   */
  async json(path, call) {
    return (await this.send(path, call)).json();
  }

  #unreachable() {
    const elsewhere = this.server.origin !== location.origin;
    return `cannot reach ${this.server.host}${elsewhere ? `, or it does not allow requests from ${location.origin}` : ""}`;
  }
}

/** @param {string} id */
export function assetPath(id) {
  return `assets/${encodeURIComponent(id)}`;
}
