import type { Card, GameEvent, Seat, Snapshot, Spot } from '@/protocol'
import { reduce } from '@/protocol/reducer'
import { draw, keyOf } from './chance'
import { tableDigest } from './digests'
import { type GameRecord, openingStacks, ruleOf, seenBy, type Stacks } from './record'

export interface Audit {
  shuffles: number
  rolls: number
  /** The first shuffle, roll or move that the seed and the cards on the table do not give. The audit stops there. */
  fault: string | null
  /** The seats as they were at the start, when the key was made. */
  seats: Seat[]
  /** The ids of the people and bots that the host removed before the start. */
  removed: string[]
  /** How many of the sightings came up in the record, in their order. */
  sighted: number
}

type Event<Type> = Extract<GameEvent, { type: Type }>

class Fault extends Error {}

const looks = (card?: Card | Spot) => JSON.stringify([card?.deck, card?.face])
const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other)
// The reducer reads nothing else for the events that it is given here.
const after = (stacks: Stacks, event: GameEvent) => reduce({ table: { stacks } } as Snapshot, event).table.stacks

function moved(stacks: Stacks, event: Event<'move' | 'turn'>): Stacks {
  const from = event.type === 'turn' ? event.stack : event.source!
  for (const step of event.cards) {
    const card = stacks[from]?.cards.find(({ at }) => at === step.source?.at)
    const kept = card && looks(card) === looks(step.target) && same(card.state, step.target?.state)
    if (!kept) throw new Fault(`A card that is taken from “${from}” is not the one that lay there.`)
    stacks = after(stacks, { ...event, cards: [step] })
  }
  return stacks
}

/** Follows every card through a record, deriving each shuffle and roll again. It knows no game's rules. */
export function audit(record: GameRecord, userId: string | undefined, sightings: string[]): Audit {
  const found: Audit = { shuffles: 0, rolls: 0, fault: null, seats: [], removed: [], sighted: 0 }
  const key = keyOf(record.seed, record.entropy)
  const nextDraw = () => draw(key, found.shuffles + found.rolls)
  let stacks = openingStacks(record)
  let started = false
  let members: Record<string, number[]> = {}
  const deckOrder = stacks.box!.cards.map(looks)

  function shuffle(event: Event<'shuffle'>) {
    const sorted = stacks[event.stack]!.cards.map((card) => ({ card, rank: deckOrder.indexOf(looks(card)) }))
    const derived = nextDraw().shuffled(sorted.sort((a, b) => a.rank - b.rank))
    found.shuffles++
    const isBoard = ruleOf(event.stack, record.rules)?.board
    const places = stacks[event.stack]!.cards.map(({ at }, index) => (isBoard ? at : index))
    const expected = derived.map(({ card }, index) => [places[index], looks(card), card.state])
    const claimed = event.cards.map((card) => [card.at, looks(card), card.state])
    if (!same(expected, claimed)) throw new Fault(`Shuffle ${found.shuffles} is not the one that the seed gives.`)
  }

  function roll({ sides = 0, value }: Event<'state'>) {
    const index = nextDraw().below(typeof sides === 'number' ? sides : sides.length)
    found.rolls++
    const expected = typeof sides === 'number' ? index + 1 : sides[index]
    if (!same(expected, value)) throw new Fault(`Roll ${found.rolls} is not the one that the seed gives.`)
  }

  function changeSeat({ change, seat }: Event<'seat'>) {
    const before = found.seats[seat.seat]?.user
    if (change === 'removed' && before) found.removed.push(before.id)
    found.seats[seat.seat] = seat
  }

  function look() {
    if (found.sighted === sightings.length) return
    const seat = found.seats.findIndex((each) => each?.user?.id === userId)
    const groups = Object.keys(members).filter((group) => members[group]!.includes(seat))
    if (seat >= 0 && tableDigest(seenBy(seat, groups, stacks, record.rules)) === sightings[found.sighted])
      found.sighted++
  }

  try {
    for (const event of record.commands.flatMap(({ events }) => events)) {
      if (event.type === 'seat' && !started) changeSeat(event)
      else if (event.type === 'close_seats' && !started) found.seats = [...event.seats]
      else if (event.type === 'status') started = true
      else if (event.type === 'sight') members = event.audience?.groups ?? {}
      else if (event.type === 'move' || event.type === 'turn') stacks = moved(stacks, event)
      else if (event.type === 'shuffle' || event.type === 'state') {
        if (event.type === 'shuffle') shuffle(event)
        else if (event.rolled) roll(event)
        stacks = after(stacks, event)
      } else continue
      if (started) look()
    }
  } catch (error) {
    found.fault = error instanceof Fault ? error.message : 'The record’s events do not fit its table.'
  }
  return found
}
