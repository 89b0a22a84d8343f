// War for Colyseus. A card is 0..51; its rank is card % 13.
import { Room } from '@colyseus/core'
import { schema } from '@colyseus/schema'
import { shuffle } from './shuffle.mjs'

const Played = schema({ seat: 'uint8', card: 'int8', faceDown: 'boolean' })
const State = schema({
  seq: 'uint32',
  active: 'uint8',
  phase: 'string',
  taker: 'int8',
  winner: 'int8',
  count0: 'uint8',
  count1: 'uint8',
  table: [Played],
})

export class WarRoom extends Room {
  maxClients = 2
  patchRate = 1000 // patches go out at once, below; this timer only ticks the room's clock
  seats = []
  pile = []

  onCreate() {
    const cards = shuffle([...Array(52).keys()])
    this.decks = [cards.slice(0, 26), cards.slice(26)] // outside the schema: never sent
    this.state = new State({ seq: 0, active: 0, phase: 'DRAW', taker: -1, winner: -1, count0: 26, count1: 26 })
    this.onMessage('playTurn', (client) => {
      const s = this.state
      if (this.seats.length < 2 || s.winner >= 0 || this.seats[s.active] !== client.sessionId) return
      this.playTurn(s)
      ;[s.count0, s.count1] = this.decks.map((deck) => deck.length)
      s.seq++
      this.broadcastPatch()
    })
  }

  onJoin(client) {
    if (this.seats.push(client.sessionId) === 2) this.lock()
  }

  onLeave(client) {
    if (this.state.winner < 0) this.state.winner = 1 - this.seats.indexOf(client.sessionId)
    this.broadcastPatch()
  }

  playTurn(s) {
    const need = s.phase === 'WAR' ? 2 : 1
    const short = this.decks.findIndex((deck) => deck.length < need)
    if (short >= 0) return void (s.winner = 1 - short)
    if (s.phase !== 'WAR') s.table.clear()
    const ranks = this.decks.map((deck, seat) => {
      this.pile.push(...deck.splice(0, need))
      if (need === 2) s.table.push(new Played({ seat, card: -1, faceDown: true }))
      s.table.push(new Played({ seat, card: this.pile.at(-1), faceDown: false }))
      return this.pile.at(-1) % 13
    })
    if (ranks[0] === ranks[1]) return void (s.phase = 'WAR')
    s.taker = ranks[0] > ranks[1] ? 0 : 1
    this.decks[s.taker].push(...shuffle(this.pile.splice(0)))
    s.phase = 'RESOLVED'
    if (this.decks[1 - s.taker].length === 0) s.winner = s.taker
    else s.active = 1 - s.active
  }
}
