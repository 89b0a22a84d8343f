import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { isDeepStrictEqual } from 'node:util'
import { expect, test } from 'vitest'
import type { GameEvent, Snapshot, StackView, Update } from '@/protocol'
import { applyUpdate, reduce } from '@/protocol/reducer'
import { snapshot } from '../fixtures'

const cwd = fileURLToPath(new URL('../../..', import.meta.url))
const recordings: { name: string; base: Snapshot; updates: Update[]; snapshots: Snapshot[] }[] = JSON.parse(
  execFileSync('.venv/bin/python', ['-m', 'tests.support.recordings'], { cwd, maxBuffer: 2 ** 29, encoding: 'utf8' }),
)

function frozen<T>(value: T): T {
  if (typeof value === 'object' && value && !Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(frozen)
  return value
}

test('there are recordings to compare with', () => {
  expect(recordings.flatMap(({ updates }) => updates).length).toBeGreaterThan(100)
})

test.each(['"mark"', '"sight"', '"shown_to"', '"marks_to"', '"shown_under"', '"audience"', '"out"', '"hidden":["'])(
  'the recordings hold %s',
  (text) => expect(recordings.some(({ updates }) => JSON.stringify(updates).includes(text))).toBe(true),
)

test.each(recordings)('folding $name gives the server’s view after every update', ({ base, updates, snapshots }) => {
  let view = base
  for (const [index, update] of updates.entries()) {
    view = applyUpdate(frozen(view), frozen(update))
    if (!isDeepStrictEqual(view, snapshots[index])) expect(view, `version ${update.version}`).toEqual(snapshots[index])
  }
  expect(view).toEqual(snapshots.at(-1))
})

const card = (at: number, id: string) => ({ at, id, face: null })
const after = (pile: StackView, event: GameEvent) =>
  reduce(snapshot({ table: { stacks: { pile }, vars: {} } }), event).table.stacks.pile

test('a card that cannot be followed goes into the gap that `under` names', () => {
  const pile = { count: 3, cards: [card(0, 'a'), card(2, 'b')] }
  expect(after(pile, { type: 'move', source: null, target: 'pile', cards: [{ target: { under: 1 } }] })).toEqual({
    count: 4,
    cards: [card(0, 'a'), card(3, 'b')],
  })
})

test('taking a card from a stack with places leaves a gap', () => {
  const pile = { count: 2, places: 4, cards: [card(0, 'a'), card(1, 'b')] }
  expect(after(pile, { type: 'move', source: 'pile', target: null, cards: [{ source: card(0, 'a') }] })).toEqual({
    count: 1,
    places: 4,
    cards: [card(1, 'b')],
  })
})

test('an index one past the end of a list appends', () => {
  const before = snapshot({ table: { stacks: {}, vars: { sheet: { rows: [1] } } } })
  expect(reduce(before, { type: 'set', path: ['sheet', 'rows', 1], value: 2 }).table.vars).toEqual({
    sheet: { rows: [1, 2] },
  })
})
