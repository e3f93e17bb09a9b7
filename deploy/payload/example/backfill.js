// Sends Blobworld the documents that Payload already has.
import { getPayload } from 'payload'
import { pushAll } from '../plugin.js'
import { config, options } from './config.js'

const counts = await pushAll(await getPayload({ config }), options)
console.log(`${counts.written} written, ${counts.refused} refused`)
process.exit(counts.refused > 0 ? 1 : 0)
