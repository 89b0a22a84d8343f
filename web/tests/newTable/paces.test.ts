import { expect, test } from 'vitest'
import { CLOCKS, type Pace, tableOptions } from '@/newTable/paces'
import type { Kind } from '@/protocol'

const kind = (change: Partial<Kind> = {}) => ({ options: {}, ...change }) as Kind
const slow: Pace = { mode: 'slow', clock: CLOCKS[0]!, moveSeconds: 3600 }

test('a table has a clock or a time for each move, never both', () => {
  expect(tableOptions(kind(), slow)).toEqual({ move_seconds: 3600, host_only: true })
  expect(tableOptions(kind(), { ...slow, mode: 'live' })).toEqual({ clock: CLOCKS[0], host_only: true })
  expect(tableOptions(kind({ live_only: true }), slow)).not.toHaveProperty('move_seconds')
})

test('a game’s own options are left alone', () => {
  const own = kind({ options: { properties: { host_only: {}, move_seconds: {} } } })
  expect(tableOptions(own, { ...slow, clock: null })).toEqual({})
})

test('a rated table allows no observers', () => {
  const watched = kind({ options: { properties: { observers: {} } } })
  expect(tableOptions(watched, slow, true)).toMatchObject({ rated: true, observers: false })
  expect(tableOptions(kind(), slow, true)).not.toHaveProperty('observers')
})
