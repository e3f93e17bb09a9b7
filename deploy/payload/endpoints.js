/** @import { Endpoint, Field } from 'payload' */
/** @import { Options } from './plugin.js' */
import { Webhook } from 'standardwebhooks'
import { call } from './client.js'

/**
 * What the webhook writes back.
 * @type {Field}
 */
export const analysis = {
  name: 'blobworld',
  type: 'group',
  access: { create: () => false, update: () => false },
  admin: { readOnly: true, position: 'sidebar' },
  fields: [
    { name: 'state', type: 'text' },
    { name: 'reason', type: 'text' },
    { name: 'tags', type: 'json' },
    { name: 'palette', type: 'json' },
  ],
}

/**
 * @param {Options} options
 * @returns {Endpoint}
 */
export function webhook({ collection, webhookSecret }) {
  const verifier = new Webhook(webhookSecret)
  return {
    path: '/blobworld/webhook',
    method: 'post',
    async handler(req) {
      let change
      try {
        change = /** @type {{type: string, data: Record<string, any>}} */ (verifier.verify((await req.text?.()) ?? '', Object.fromEntries(req.headers)))
      } catch {
        return new Response('The signature is wrong', { status: 401 })
      }
      const { id, reason = null, tags = [], palette = [] } = change.data
      const { db } = req.payload
      const doc = change.type.startsWith('asset.') && (await db.findOne({ collection, where: { id: { equals: id } } }))
      if (doc) {
        // Only these columns are written: no hook runs, updatedAt stays, and no editor's change is undone.
        const blobworld = { state: change.type.slice('asset.'.length), reason, tags, palette }
        await db.updateOne({ collection, id: doc.id, data: { blobworld, updatedAt: null }, returning: false })
      }
      return new Response(null, { status: 204 })
    },
  }
}

/**
 * Gives a user who is logged in a token to search with from the browser.
 * @param {Options} options
 * @returns {Endpoint}
 */
export function token(options) {
  return {
    path: '/blobworld/token',
    method: 'post',
    async handler({ user }) {
      if (!user) return new Response('Log in first', { status: 401 })
      const request = { groups: (await options.groupsOf?.(user)) ?? [], subject: `${user.collection}/${user.id}` }
      return Response.json(JSON.parse(await call(options, 'POST', '/v1/tokens', request)))
    },
  }
}
