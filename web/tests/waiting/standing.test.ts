import { expect, test } from 'vitest'
import { entryFor } from '@/history/log'
import type { Seat, SeatChanged } from '@/protocol'
import { reduce } from '@/protocol/reducer'
import { goneBy, standingAt } from '@/waiting/standing'
import { describe } from '@/words/narration'
import { plain } from '@/words/sentence'
import { snapshot, update } from '../fixtures'

const ADA = { id: 'a', name: 'Ada' }
const BO = { id: 'b', name: 'Bo' }
const OTHER_BO = { id: 'c', name: 'Bo' }
const seat = (seat: number, change: Partial<Seat> = {}) => ({ seat, user: null, bot: null, connected: true, ...change })
const invited = seat(1, { reserved: BO, invited_by: ADA })
const table = (...others: Seat[]) =>
  snapshot({ status: 'waiting', host: ADA, seats: [seat(0, { user: ADA }), ...others] })

function after(...changes: [SeatChanged['change'], Seat][]) {
  let state = table(seat(1))
  const entries = changes.flatMap(([change, seat], version) => {
    const event: SeatChanged = { type: 'seat', change, seat }
    const entry = entryFor(event, state, update(version, [event]), (...told) => describe(told[0], told[1], {}))
    state = reduce(state, event)
    return entry ?? []
  })
  const gone = (topic: 'declined' | 'removed') => goneBy(topic, entries, state.seats).map(({ userId }) => userId)
  return { lines: entries.map(({ sentence }) => plain(sentence)), declined: gone('declined'), removed: gone('removed') }
}

test('only the host fills a table that has one', () => {
  const full = table(seat(1, { user: BO }))
  expect([standingAt(full, 'a').fills, standingAt(full, 'b').fills]).toEqual([true, false])
  expect(standingAt({ ...full, host: undefined }, 'b').fills).toBe(true)
})

test('a seat that the host keeps for themselves is no invitation', () => {
  const kept = { ...table(), seats: [seat(0, { reserved: ADA }), invited] }
  expect([standingAt(kept, 'a').inviter, standingAt(kept, 'b').inviter]).toEqual([undefined, ADA])
  expect(standingAt(kept, undefined).kept).toBeUndefined()
})

test('a refusal stands until that person, and no namesake, is back', () => {
  const declined: Parameters<typeof after> = [
    ['reserved', invited],
    ['declined', seat(1)],
  ]
  expect(after(...declined, ['joined', seat(1, { user: OTHER_BO })]).declined).toEqual(['b'])
  expect(after(...declined, ['reserved', invited]).declined).toEqual([])
})

test('a removal names who was there before', () => {
  expect(after(['reserved', invited], ['removed', seat(1)])).toMatchObject({
    lines: ['Ada invited Bo', 'The invitation to Bo was withdrawn'],
    removed: ['b'],
  })
  expect(after(['joined', seat(1, { user: BO })], ['removed', seat(1)]).lines[1]).toBe('Bo was removed from the table')
})
