import { expect, test } from 'vitest'
import { useListing } from '@/pages/lobby/listing'
import type { Summary } from '@/protocol'
import { fakeBrowser, snapshot } from '../../fixtures'

const game = (id: string, change: Partial<Summary> = {}): Summary => ({
  ...snapshot({ id, created_at: '2030-01-02' }),
  ...change,
})

test('the list changes in place, and is asked for again only when its members change', async () => {
  fakeBrowser(() => ({ games: [game('a'), game('b')], next: 'more' }))
  const listing = useListing()
  listing.setFilter({ status: 'playing' })
  await listing.load()
  const changed = (summary: Summary) => listing.applyMessage({ type: 'game_changed', game: summary })
  expect(changed(game('a', { phase: 'counting' }))).toBe(false)
  expect(changed(game('old', { created_at: '2030-01-01' }))).toBe(false)
  expect(changed(game('new', { created_at: '2030-01-03' }))).toBe(true)
  expect(changed(game('b', { status: 'finished' }))).toBe(true)
  expect(listing.page?.games).toMatchObject([{ id: 'a', phase: 'counting' }])
})
