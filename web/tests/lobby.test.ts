import { expect, test } from 'vitest'
import { useSession } from '@/app/session'
import { useToasts } from '@/app/toasts'
import { useListing } from '@/lobby/listing'
import { chosenOptions, fieldsOf } from '@/lobby/options'
import { playerCounts } from '@/lobby/playerCounts'
import { request } from '@/net/http'
import { tabToken } from '@/net/tabToken'
import type { Summary } from '@/protocol'
import { fakeBrowser, snapshot } from './fixtures'

const game = (id: string, change: Partial<Summary> = {}): Summary => ({
  ...snapshot({ id, created_at: '2030-01-02' }),
  ...change,
})

test('options become fields, and only changed ones are sent', () => {
  const fields = fieldsOf({
    $defs: { Clock: { title: 'Clock', properties: { initial: { type: 'number', title: 'Initial' } } } },
    properties: {
      target: { type: 'integer', title: 'Target', default: 101 },
      size: { enum: [9, 13], title: 'Size', default: 9 },
      observers: { type: 'boolean', title: 'Observers', default: false },
      clock: { anyOf: [{ $ref: '#/$defs/Clock' }, { type: 'null' }], default: null },
    },
  })
  expect(fields.map(({ label, input }) => `${label} ${input}`)).toEqual([
    'Target number',
    'Size select',
    'Observers checkbox',
    'Clock: initial number',
  ])
  expect(chosenOptions(fields, { target: 0, size: 9, 'clock.initial': 60 })).toEqual({
    target: 0,
    clock: { initial: 60 },
  })
  expect(chosenOptions(fields, { 'clock.initial': '' })).toEqual({})
})

test('the list changes in place, and is asked for again only when its members change', async () => {
  fakeBrowser(() => ({ games: [game('a'), game('b')], next: 'more' }))
  const listing = useListing()
  listing.setFilter({ status: 'playing' })
  await listing.load()
  const changed = (summary: Summary) => listing.hear({ type: 'game_changed', game: summary })
  expect(changed(game('a', { phase: 'counting' }))).toBe(false)
  expect(changed(game('old', { created_at: '2030-01-01' }))).toBe(false)
  expect(changed(game('new', { created_at: '2030-01-03' }))).toBe(true)
  expect(changed(game('b', { status: 'finished' }))).toBe(true)
  expect(listing.page?.games).toMatchObject([{ id: 'a', phase: 'counting' }])
})

test('a tab whose own login was revoked falls back on the browser’s', async () => {
  const refusal = { code: 'UNAUTHENTICATED', message: 'Log in.' }
  fakeBrowser((_, { headers }) => ('Authorization' in headers! ? refusal : { user: { id: 'u', name: 'Ada' } }))
  tabToken.set('revoked')
  const session = useSession()
  await session.load()
  expect([session.user?.name, session.scope, tabToken.get()]).toEqual(['Ada', 'browser', null])
})

test('only a failure that may pass offers Retry', async () => {
  fakeBrowser((url) =>
    url.endsWith('/full') ? { code: 'TABLE_FULL', message: 'Full.' } : Promise.reject(new TypeError()),
  )
  const toasts = useToasts()
  await toasts.attempt(() => request('POST', '/full'))
  await toasts.attempt(() => request('POST', '/offline'))
  expect(toasts.toasts.map(({ message, retry }) => [message, Boolean(retry)])).toEqual([
    ['Full.', false],
    ['The server could not be reached.', true],
  ])
})

test.each([
  [[1], '1 player'],
  [[2, 3], '2 or 3 players'],
  [[2, 3, 4, 5], '2 to 5 players'],
  [[2, 4, 6], '2, 4, or 6 players'],
])('a game for %j is for %s', (counts, words) => {
  expect(playerCounts(counts)).toBe(words)
})
