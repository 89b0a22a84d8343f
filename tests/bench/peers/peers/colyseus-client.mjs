import { Client } from '@colyseus/sdk'
import { Seat } from '../lib/seat.mjs'

function sit(room) {
  const seat = new Seat()
  room.reconnection.enabled = false
  seat.attach(room.connection.transport.ws)
  seat.room = room
  seat.move = () => room.send('playTurn')
  seat.close = () => room.leave()
  room.onStateChange((s) => {
    seat.state = s
    seat.opponentGone = s.winner >= 0
    seat.update({ seq: s.seq, active: s.active, over: s.winner >= 0 })
  })
  return seat
}

export async function open(port) {
  const client = new Client(`ws://127.0.0.1:${port}`)
  const seats = [sit(await client.create('war'))]
  const id = seats[0].room.roomId
  seats.push(sit(await client.joinById(id)))
  await Promise.all(seats.map((seat) => seat.reach(0)))
  return { id, seats }
}
