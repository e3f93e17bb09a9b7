/** @import { CollectionConfig, PayloadRequest, Plugin, TypedUser } from 'payload' */
import { analysis, token, webhook } from './endpoints.js'
import { keepPushing, outbox, problem } from './push.js'

export { pushAll } from './push.js'

/**
 * @typedef {Record<string, any>} Doc A document as stored, with ids in place of related ones.
 *
 * @typedef {object} Options
 * @property {string} collection The slug of an upload collection whose files are in Blobworld's bucket.
 * @property {string} url Of Blobworld's API.
 * @property {string} apiKey With write access.
 * @property {string} webhookSecret As given to --webhook-secret.
 * @property {(doc: Doc) => {groups?: string[], labels?: Record<string, string[]>, key?: string, preview_key?: string}} [describe]
 * @property {(user: TypedUser) => string[] | Promise<string[]>} [groupsOf] The access groups that a user may search.
 */

/**
 * Keeps one upload collection searchable under Payload's ids.
 * @param {Options} options
 * @returns {Plugin}
 */
export function blobworld(options) {
  /** @param {{doc: Doc, req: PayloadRequest}} change */
  async function note({ doc, req }) {
    await req.payload.db.create({ collection: outbox.slug, data: { asset: String(doc.id) }, req })
  }

  /** @param {CollectionConfig} collection */
  const attach = (collection) => ({
    ...collection,
    fields: [...collection.fields, analysis, problem],
    hooks: {
      ...collection.hooks,
      afterChange: [...(collection.hooks?.afterChange ?? []), note],
      afterDelete: [...(collection.hooks?.afterDelete ?? []), note],
    },
  })

  return (config) => {
    const collections = config.collections ?? []
    if (!collections.some(({ slug, upload }) => slug === options.collection && upload)) {
      throw new Error(`blobworld: there is no upload collection "${options.collection}"`)
    }
    return {
      ...config,
      collections: [...collections.map((c) => (c.slug === options.collection ? attach(c) : c)), outbox],
      endpoints: [...(config.endpoints ?? []), webhook(options), token(options)],
      async onInit(payload) {
        await config.onInit?.(payload)
        void keepPushing(payload, options)
      },
    }
  }
}
