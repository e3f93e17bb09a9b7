// A Payload whose users each see their own photos.
import { sqliteAdapter } from '@payloadcms/db-sqlite'
import { s3Storage } from '@payloadcms/storage-s3'
import { buildConfig } from 'payload'
import sharp from 'sharp'
import { blobworld } from '../plugin.js'

/** @param {string} name */
function setting(name) {
  const value = process.env[name]
  if (!value) throw new Error(`set ${name}`)
  return value
}

/** @type {import('../plugin.js').Options} */
export const options = {
  collection: 'media',
  url: setting('BLOBWORLD_SERVER'),
  apiKey: setting('BLOBWORLD_WRITE_KEY'),
  webhookSecret: setting('BLOBWORLD_WEBHOOK_SECRET'),
  describe: (doc) => ({ groups: doc.owner ? [`user:${doc.owner}`] : [], labels: { [process.env.TYPE_LABEL ?? 'type']: [doc.mimeType] } }),
  groupsOf: (user) => [`user:${user.id}`],
}

/** @type {import('payload').Access} */
const own = ({ req }) => (req.user ? { owner: { equals: req.user.id } } : false)

export const config = buildConfig({
  secret: setting('PAYLOAD_SECRET'),
  db: sqliteAdapter({ client: { url: setting('DATABASE_URL') }, busyTimeout: 5000 }),
  telemetry: false,
  typescript: { autoGenerate: false },
  sharp,
  collections: [
    { slug: 'users', auth: true, fields: [] },
    {
      slug: 'media',
      trash: true,
      access: { read: own, update: own, delete: own },
      upload: { imageSizes: [64, 128, 256].map((width) => ({ name: `w${width}`, width })) },
      fields: [{ name: 'owner', type: 'relationship', relationTo: 'users' }],
    },
  ],
  plugins: [
    s3Storage({
      collections: { media: { prefix: 'media' } },
      bucket: setting('BLOBWORLD_S3_BUCKET'),
      config: {
        endpoint: setting('BLOBWORLD_S3_ENDPOINT'),
        region: 'us-east-1',
        forcePathStyle: true,
        credentials: { accessKeyId: setting('AWS_ACCESS_KEY_ID'), secretAccessKey: setting('AWS_SECRET_ACCESS_KEY') },
      },
    }),
    blobworld(options),
  ],
})
