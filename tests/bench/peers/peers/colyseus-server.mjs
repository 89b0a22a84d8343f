import { Server } from '@colyseus/core'
import { WebSocketTransport } from '@colyseus/ws-transport'
import { WarRoom } from './colyseus-war.mjs'
import { ZingRoom } from './colyseus-zing.mjs'

const server = new Server({ transport: new WebSocketTransport(), greet: false })
server.define('war', WarRoom)
server.define('zing', ZingRoom)
await server.listen(+process.env.PORT, '127.0.0.1')
process.send('ready')
