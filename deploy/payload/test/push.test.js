import assert from 'node:assert/strict'
import { test } from 'node:test'
import { pushAll } from '../push.js'

const updatedAt = new Date(7).toISOString()
const options = { url: 'http://127.0.0.1', describe: (doc) => ({ groups: [`user:${doc.owner.id}`] }) }

function payloadWith(...docs) {
  const pages = [docs, []]
  const byID = (id) => docs.find((doc) => String(doc.id) === String(id))
  const db = {
    find: async () => ({ docs: pages.shift() }),
    findOne: async ({ where }) => byID(where.id.equals),
    updateOne: async ({ id, data }) => Object.assign(byID(id), data, { updatedAt }),
  }
  return { db, logger: { error() {} } }
}

test('a document that describe throws on is hidden, and holds up no other', async (t) => {
  const docs = [{ id: 1, filename: 'a', updatedAt, owner: null }, { id: 2, filename: 'b', updatedAt, owner: { id: 5 }, blobworldProblem: 'old' }]
  const sent = t.mock.method(globalThis, 'fetch', async () => new Response('{"status":200}\n{"status":200}\n'))

  await pushAll(payloadWith(...docs), options)

  assert.deepEqual(sent.mock.calls[0].arguments[1].body.split('\n').map((line) => JSON.parse(line)), [
    { op: 'put', id: '1', key: 'a', version: 7 },
    { op: 'put', id: '2', key: 'b', version: 7, groups: ['user:5'] },
  ])
  assert.match(docs[0].blobworldProblem, /^describe failed: TypeError/)
  assert.equal(docs[1].blobworldProblem, null)
})

test('a backfill takes away the groups of a version that is now refused', async (t) => {
  const doc = { id: 1, filename: 'a', updatedAt, owner: { id: 5 } }
  const answers = { POST: [{ status: 413, error: 'too large' }], PUT: [{ detail: 'too large' }, { status: 413 }], DELETE: [{ effect: 'superseded' }], PATCH: [{}] }
  const sent = t.mock.method(globalThis, 'fetch', async (_, { method }) => Response.json(...answers[method]))

  assert.deepEqual(await pushAll(payloadWith(doc), options), { written: 0, refused: 1 })

  assert.deepEqual(JSON.parse(sent.mock.calls.at(-1).arguments[1].body), { version: 7, groups: [], labels: {} })
  assert.match(doc.blobworldProblem, /413.*too large/)
})
