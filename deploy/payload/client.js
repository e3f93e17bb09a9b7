/** A refusal by Blobworld, with its HTTP status. */
export class Refusal extends Error {
  /** @param {number} status @param {string} problem */
  constructor(status, problem) {
    super(`Blobworld answered ${status}: ${problem}`)
    this.status = status
  }
}

/**
 * Calls Blobworld's API, and returns the text of its answer.
 * @param {{url: string, apiKey: string}} server
 * @param {string} method
 * @param {string} path
 * @param {object | string} [body] An object goes as JSON, and a string as NDJSON.
 */
export async function call({ url, apiKey }, method, path, body) {
  const isLines = typeof body === 'string'
  const response = await fetch(url.replace(/\/$/, '') + path, {
    method,
    headers: { Authorization: `Bearer ${apiKey}`, 'Content-Type': isLines ? 'application/x-ndjson' : 'application/json' },
    body: isLines ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(60_000),
  })
  const text = await response.text()
  if (!response.ok) throw new Refusal(response.status, text)
  return text
}
