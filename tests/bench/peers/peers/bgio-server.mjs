import { Server } from 'boardgame.io/dist/cjs/server.js'
import { War } from './bgio-war.mjs'
import { Zing } from './bgio-zing.mjs'

const { PORT, PG_URL } = process.env
const db = PG_URL ? new (await import('bgio-postgres')).PostgresStore(PG_URL, { logging: false }) : undefined

const server = Server({ games: [War, Zing], db, origins: [] })

// A player who connects is sent the match's initial state without `playerView`, which would show the first deal.
const fetchMatch = server.db.fetch.bind(server.db)
server.db.fetch = (id, parts) => fetchMatch(id, { ...parts, initialState: false })

// run() has no host option, but hands `port` to net.Server.listen() unchanged.
await server.run({ port: { port: +PORT, host: '127.0.0.1' } })
process.send('ready')
