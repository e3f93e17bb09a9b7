import assert from 'node:assert/strict'
import { test } from 'node:test'
import { pushAll } from '../push.js'

test('a document that describe throws on is hidden, and holds up no other', async (t) => {
  const updatedAt = new Date(7).toISOString()
  const pages = [[{ id: 1, filename: 'a', updatedAt, owner: null }, { id: 2, filename: 'b', updatedAt, owner: { id: 5 } }], []]
  const logged = []
  const payload = { db: { find: async () => ({ docs: pages.shift() }) }, logger: { error: ({ msg }) => logged.push(msg) } }
  const sent = t.mock.method(globalThis, 'fetch', async () => new Response('{"status":200}\n{"status":200}\n'))

  await pushAll(payload, { url: 'http://127.0.0.1', describe: (doc) => ({ groups: [`user:${doc.owner.id}`] }) })

  assert.deepEqual(sent.mock.calls[0].arguments[1].body.split('\n').map((line) => JSON.parse(line)), [
    { op: 'put', id: '1', key: 'a', version: 7 },
    { op: 'put', id: '2', key: 'b', version: 7, groups: ['user:5'] },
  ])
  assert.match(logged.join(), /document 1/)
})
