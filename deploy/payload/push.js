/** @import { CollectionConfig, Payload, Where } from 'payload' */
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
 * Empties the outbox again and again, without keeping the process alive.
 * @param {Payload} payload @param {Options} options
 */
export async function keepPushing(payload, options) {
  for (;;) {
    let pause = 500
    try {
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
  const readAt = Date.now()
  const doc = await payload.db.findOne({ collection: options.collection, where: { id: { equals: id } } })
  const fields = doc ? fieldsOf(payload, options, doc) : { version: readAt }
  const path = `/v1/assets/${encodeURIComponent(id)}`
  try {
    if ('key' in fields) return await call(options, 'PUT', path, fields)
  } catch (err) {
    if (!(err instanceof Refusal) || ![413, 422].includes(err.status)) throw err
    // Left as it was, the asset would keep its old access groups.
    payload.logger.error({ err, msg: `Blobworld refuses document ${id}, so it is taken out of the index` })
  }
  return call(options, 'DELETE', `${path}?version=${fields.version}`)
}

/**
 * Only a document that is to be found has a key.
 * @param {Payload} payload @param {Options} options @param {Doc} doc
 */
function fieldsOf(payload, options, doc) {
  const version = Date.parse(doc.updatedAt)
  if (doc.deletedAt || doc._status === 'draft' || !doc.filename) return { version }
  const key = [doc.prefix, doc._objectKey, doc.filename].filter(Boolean).join('/')
  try {
    return { key, ...options.describe?.(doc), version }
  } catch (err) {
    // Trying again would fail again, and hold up every later change of access.
    payload.logger.error({ err, msg: `describe fails on document ${doc.id}, so it is in no access group` })
    return { key, version }
  }
}

/**
 * Sends every document as a backfill, and counts them. It is safe to run again, and beside editors.
 * @param {Payload} payload @param {Options} options
 */
export async function pushAll(payload, options) {
  const counts = { written: 0, refused: 0 }
  /** @type {Where} */
  let where = {}
  for (;;) {
    const { docs } = await payload.db.find({ collection: options.collection, where, sort: 'id', limit: pageSize, pagination: false })
    if (docs.length === 0) return counts
    const lines = docs.map((doc) => {
      const fields = fieldsOf(payload, options, doc)
      return JSON.stringify({ op: 'key' in fields ? 'put' : 'delete', id: String(doc.id), ...fields })
    })
    for (const line of (await call(options, 'POST', '/v1/batch', lines.join('\n'))).trim().split('\n')) {
      const { id, status, error } = JSON.parse(line)
      if (status >= 500) throw new Refusal(status, error)
      if (error) payload.logger.error(`Blobworld refuses document ${id}: ${error}`)
      counts[error ? 'refused' : 'written']++
    }
    where = { id: { greater_than: docs[docs.length - 1].id } }
  }
}
