import { Server } from 'boardgame.io/dist/cjs/server.js'
import { War } from './bgio-war.mjs'

const { PORT, PG_URL } = process.env
const db = PG_URL ? new (await import('bgio-postgres')).PostgresStore(PG_URL, { logging: false }) : undefined

// run() has no host option, but hands `port` to net.Server.listen() unchanged.
await Server({ games: [War], db, origins: [] }).run({ port: { port: +PORT, host: '127.0.0.1' } })
process.send('ready')
