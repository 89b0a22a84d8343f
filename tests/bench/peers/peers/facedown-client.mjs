// Facedown's public protocol over a bare websocket.
import WebSocket from 'ws'
import { anyOf, Seat } from '../lib/seat.mjs'

const OPTIONS = { phantom_go: { size: 19 } }

async function call(port, path, token, body) {
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) }
  const reply = await fetch(`http://127.0.0.1:${port}/api/v1${path}`, {
    method: body ? 'POST' : 'GET',
    headers,
    body: body && JSON.stringify(body),
  })
  if (!reply.ok) throw new Error(`${path}: ${reply.status} ${await reply.text()}`)
  return reply.json()
}

function socket(port, id, token, onView) {
  const seat = new Seat()
  seat.attach(
    new WebSocket(`ws://127.0.0.1:${port}/api/v1/games/${id}/ws`, {
      headers: token ? { authorization: `Bearer ${token}` } : {},
    }),
  )
  seat.ws.on('close', (code) => {
    // Otherwise its game would stall and count no error.
    if (!seat.closing && !seat.view.over) throw new Error(`the server closed a socket (${code})`)
  })
  seat.close = () => {
    seat.closing = true
    seat.ws.close()
  }
  seat.ws.on('message', (data) => {
    const message = JSON.parse(data)
    if (message.type === 'error') throw new Error(`${message.code}: ${message.message}`)
    if (message.type === 'snapshot' || message.type === 'update') onView(seat, message)
  })
  return seat
}

// Presence moves `version` too, so moves are counted instead: every seat is told of each by an `acted` event.
function connect(port, id, token) {
  const seat = socket(port, id, token, (seat, message) => {
    seat.last = message
    if (message.type === 'update' && !message.events.some(({ type }) => type === 'acted')) return
    // A game that waits for its referee has no more moves to measure.
    seat.update({ seq: seat.view.seq + 1, active: message.active[0], over: message.active.length === 0 })
  })
  seat.move = () => {
    const { version, legal } = seat.last
    const action = anyOf(legal)
    seat.ws.send(JSON.stringify({ type: 'action', id: `m${version}`, version, action }))
  }
  return seat
}

export const watch = (port, id) => connect(port, id, null)

export async function open(port, kind = 'war') {
  const tokens = await Promise.all(
    ['Ada', 'Bo'].map(async (name) => (await call(port, '/sessions', null, { name })).token),
  )
  const { id } = await call(port, '/games', tokens[0], { kind, seats: 2, options: OPTIONS[kind] })
  await call(port, `/games/${id}/join`, tokens[1], {})
  const seats = tokens.map((token) => connect(port, id, token))
  await Promise.all(seats.map((seat) => seat.reach(0)))
  return { id, seats }
}
