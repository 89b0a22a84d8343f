import { Client } from '@colyseus/sdk'
import { anyOf, Seat } from '../lib/seat.mjs'

const MOVES = { war: () => ['playTurn'], zing: (s) => ['play', anyOf([...s.players[s.active].hand.values()])] }

function sit(room, kind) {
  const seat = new Seat()
  room.reconnection.enabled = false
  seat.attach(room.connection.transport.ws)
  seat.room = room
  seat.move = () => room.send(...MOVES[kind](seat.state))
  seat.close = () => room.leave()
  room.onStateChange((s) => {
    seat.state = s
    seat.opponentGone = s.winner >= 0
    seat.update({ seq: s.seq, active: s.active, over: s.winner >= 0 })
  })
  return seat
}

export async function open(port, kind = 'war') {
  const client = new Client(`ws://127.0.0.1:${port}`)
  const seats = [sit(await client.create(kind), kind)]
  const id = seats[0].room.roomId
  seats.push(sit(await client.joinById(id), kind))
  await Promise.all(seats.map((seat) => seat.reach(0)))
  return { id, seats }
}
