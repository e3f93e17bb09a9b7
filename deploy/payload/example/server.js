// Serves Payload's REST API without Next.js.
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { getPayload, handleEndpoints } from 'payload'
import { config } from './config.js'

const port = Number(process.env.PORT ?? 3000)
await getPayload({ config })

createServer(async (incoming, outgoing) => {
  try {
    const body = await buffer(incoming)
    const request = new Request(`http://127.0.0.1:${port}${incoming.url}`, {
      method: incoming.method,
      headers: /** @type {Record<string, string>} */ (incoming.headers),
      body: body.length > 0 ? new Uint8Array(body) : undefined,
    })
    const response = await handleEndpoints({ config, request })
    outgoing.writeHead(response.status, [...response.headers].flat()).end(Buffer.from(await response.arrayBuffer()))
  } catch (err) {
    console.error(err)
    outgoing.destroy()
  }
}).listen(port, '127.0.0.1')
