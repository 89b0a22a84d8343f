// Speaks socket.io over a bare websocket, so the driver costs less than the server it measures.
import WebSocket from 'ws'
import { anyOf, Seat } from '../lib/seat.mjs'

const MOVES = { war: () => ['playTurn'], zing: (G) => ['play', [anyOf(G.hand)]] }

const post = async (url, body) =>
  (
    await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) })
  ).json()

export function connect(port, id, playerID = null, credentials, name = 'war') {
  const seat = new Seat()
  seat.attach(new WebSocket(`ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`))
  seat.emit = (...args) => seat.ws.send(`42/${name},${JSON.stringify(args)}`)
  seat.act = (type, move, args = []) =>
    seat.emit('update', { type, payload: { type: move, args, playerID, credentials } }, seat.view.seq, id, playerID)
  seat.move = () => seat.act('MAKE_MOVE', ...MOVES[name](seat.state))
  seat.close = () => seat.ws.close()
  seat.ws.on('message', (data) => {
    const text = data.toString()
    if (text === '2') return seat.ws.send('3')
    if (text[0] === '0') return seat.ws.send(`40/${name},`)
    if (text.startsWith('40')) return seat.emit('sync', id, playerID, credentials, 2)
    if (!text.startsWith('42')) return
    const [event, , body] = JSON.parse(text.slice(text.indexOf(',') + 1))
    if (event === 'matchData') seat.opponentGone = body[1 - playerID]?.isConnected === false
    if (event === 'sync') seat.sync = body
    if (event !== 'sync' && event !== 'update') return
    const { G, ctx, _stateID } = event === 'sync' ? body.state : body
    seat.state = G
    seat.update({ seq: _stateID, active: +ctx.currentPlayer, over: ctx.gameover })
  })
  return seat
}

export async function open(port, name = 'war') {
  const lobby = `http://127.0.0.1:${port}/games/${name}`
  const { matchID: id } = await post(`${lobby}/create`, { numPlayers: 2 })
  const keys = []
  for (const playerID of '01')
    keys.push((await post(`${lobby}/${id}/join`, { playerID, playerName: playerID })).playerCredentials)
  const seats = keys.map((key, i) => connect(port, id, String(i), key, name))
  await Promise.all(seats.map((seat) => seat.reach(0)))
  return { id, seats }
}
