/** @import { CollectionConfig, Payload, TextField, Where } from 'payload' */
/** @import { Doc, Options } from './plugin.js' */
import { setTimeout as sleep } from 'node:timers/promises'
import { call, Refusal } from './client.js'

const pageSize = 500

/**
 * The ids of changed documents, written in the transaction that changes them. So
 * Blobworld hears of no change that was rolled back, and its outages lose none.
 * @type {CollectionConfig}
 */
export const outbox = {
  slug: 'blobworld-outbox',
  admin: { hidden: true },
  access: { create: () => false, read: () => false, update: () => false, delete: () => false },
  lockDocuments: false,
  fields: [{ name: 'asset', type: 'text', required: true }],
}

/**
 * Why a document was not taken as it is. It stands apart from the analysis, which any webhook overwrites.
 * @type {TextField}
 */
export const problem = {
  name: 'blobworldProblem',
  type: 'text',
  access: { create: () => false, update: () => false },
  admin: { readOnly: true, position: 'sidebar', condition: (doc) => Boolean(doc.blobworldProblem) },
}

/**
 * Empties the outbox again and again, without keeping the process alive.
 * @param {Payload} payload @param {Options} options
 */
export async function keepPushing(payload, options) {
  // A start may have brought a mended describe. These join the outbox a page at a time.
  const troubled = pages(payload, options, { [problem.name]: { exists: true } })
  for (;;) {
    let pause = 500
    try {
      for (const doc of (await troubled.next()).value ?? []) {
        await payload.db.create({ collection: outbox.slug, data: { asset: String(doc.id) } })
      }
      const { docs } = await payload.db.find({ collection: outbox.slug, sort: 'createdAt', limit: pageSize, pagination: false })
      for (const row of /** @type {Doc[]} */ (docs)) {
        await push(payload, options, row.asset)
        await payload.db.deleteMany({ collection: outbox.slug, where: { id: { equals: row.id } } })
      }
      if (docs.length === pageSize) pause = 0
    } catch (err) {
      payload.logger.warn({ err, msg: 'Will tell Blobworld later' })
      pause = 5000
    }
    await sleep(pause, undefined, { ref: false })
  }
}

/**
 * Sends a document as it is stored now, whatever the hook saw of it.
 * @param {Payload} payload @param {Options} options @param {string} id
 */
async function push(payload, options, id) {
  const { collection } = options
  const readAt = Date.now()
  /** @type {Doc | null} */
  const doc = await payload.db.findOne({ collection, where: { id: { equals: id } } })
  const path = `/v1/assets/${encodeURIComponent(id)}`
  if (!doc) return call(options, 'DELETE', `${path}?version=${readAt}`)
  let { fields, trouble } = fieldsOf(options, doc)
  try {
    await ('key' in fields ? call(options, 'PUT', path, fields) : call(options, 'DELETE', `${path}?version=${fields.version}`))
  } catch (err) {
    if (!(err instanceof Refusal) || ![400, 413, 422].includes(err.status) || !('key' in fields)) throw err
    trouble = err.message
    await withdraw(options, path, fields.version)
  }
  if (trouble) payload.logger.error(`Document ${id} is hidden from search. ${trouble}`)
  if (trouble !== (doc[problem.name] ?? null)) {
    await payload.db.updateOne({ collection, id: doc.id, data: { [problem.name]: trouble, updatedAt: null }, returning: false })
  }
}

/**
 * Hides a refused document, which would otherwise keep its old access groups.
 * A delete of its own version would keep it out until its next edit.
 * @param {Options} options @param {string} path @param {number} version
 */
async function withdraw(options, path, version) {
  const { effect } = JSON.parse(await call(options, 'DELETE', `${path}?version=${version - 1}`))
  if (effect === 'superseded') await call(options, 'PATCH', path, { version, groups: [], labels: {} })
}

/**
 * Only a document that is to be found has a key.
 * @param {Options} options @param {Doc} doc
 * @returns {{fields: {version: number, key?: string}, trouble: string | null}}
 */
function fieldsOf(options, doc) {
  const version = Date.parse(doc.updatedAt)
  if (doc.deletedAt || doc._status === 'draft' || !doc.filename) return { fields: { version }, trouble: null }
  const key = [doc.prefix, doc._objectKey, doc.filename].filter(Boolean).join('/')
  try {
    return { fields: { key, ...options.describe?.(doc), version }, trouble: null }
  } catch (err) {
    // Trying again would fail again, and hold up every later change of access.
    return { fields: { key, version }, trouble: `describe failed: ${err}` }
  }
}

/**
 * @param {Payload} payload @param {Options} options @param {Where} where
 * @returns {AsyncGenerator<Doc[]>}
 */
async function* pages(payload, { collection }, where = {}) {
  for (;;) {
    const { docs } = await payload.db.find({ collection, where, sort: 'id', limit: pageSize, pagination: false })
    if (docs.length === 0) return
    yield docs
    where = { ...where, id: { greater_than: docs[docs.length - 1].id } }
  }
}

/**
 * Sends every document as a backfill, and counts them. It is safe to run again, and beside editors.
 * @param {Payload} payload @param {Options} options
 */
export async function pushAll(payload, options) {
  const counts = { written: 0, refused: 0 }
  for await (const docs of pages(payload, options)) {
    const writes = docs.map((doc) => ({ doc, ...fieldsOf(options, doc) }))
    const lines = writes.map(({ doc, fields }) => JSON.stringify({ op: 'key' in fields ? 'put' : 'delete', id: String(doc.id), ...fields }))
    const answers = (await call(options, 'POST', '/v1/batch', lines.join('\n'))).trim().split('\n')
    for (const [i, { doc, trouble }] of writes.entries()) {
      const { status, error } = JSON.parse(answers[i])
      if (status >= 500) throw new Refusal(status, error)
      if (error || trouble || doc[problem.name]) await push(payload, options, String(doc.id))
      counts[error ? 'refused' : 'written']++
    }
  }
  return counts
}
