import { afterEach, expect, test, vi } from 'vitest'
import { boundsOf, nameOf, seasonIn, usualSeasons } from '@/pages/standings/seasons'

afterEach(() => vi.unstubAllEnvs())

test('a season runs from the viewer’s midnight to the one after its last day, across a change of the clocks', () => {
  vi.stubEnv('TZ', 'Europe/Berlin')
  expect(boundsOf({ from: '2026-10-01', to: '2026-10-25' })).toEqual({
    since: '2026-09-30T22:00:00.000Z',
    until: '2026-10-25T23:00:00.000Z',
  })
})

test('this month’s link still shows that month later', () => {
  const february = usualSeasons(new Date(2028, 1, 10))['This month']!
  expect(february).toEqual({ from: '2028-02-01', to: '2028-02-29' })
  expect(nameOf(february, new Date(2028, 1, 29))).toBe('This month')
  expect(nameOf(february, new Date(2028, 2, 1))).toBeUndefined()
})

test.each(['2026-02-30', '0002-01-01', '2026-1-1', 'soon'])('%s in the address is ignored', (from) => {
  expect(seasonIn({ from, to: '2026-03-01' })).toEqual({ from: '', to: '2026-03-01' })
})
