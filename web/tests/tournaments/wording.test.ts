import { expect, test } from 'vitest'
import { ownNews } from '@/tournaments/wording'
import { absent, night, seat, table } from './night'

const walkover = table('walkover', seat('Ada', 1), absent('Bo', 0))

test('each side of a walkover is told why there was no game', () => {
  expect(ownNews(night([[walkover]]), 'ada')).toBe(
    'Your table in round 1 closed because no rival came. You get 1 point.',
  )
  expect(ownNews(night([[walkover]]), 'bo')).toBe('You did not play in round 1.')
})

test('a walkover is still told when the next round follows at once', () => {
  expect(ownNews(night([[walkover], [table('waiting', absent('Ada'), absent('Cy'))]]), 'ada')).toContain('no rival')
})

test('a bye names its point only where it has one, and thirds are rounded', () => {
  expect(ownNews(night([[table('bye', seat('Ada', 1))]]), 'ada')).toBe('You sit out round 1, and get 1 point for it.')
  expect(ownNews(night([[table('bye', seat('Ada'))]]), 'ada')).toBe('You sit out round 1.')
  expect(ownNews(night([[table('played', seat('Ada', 2 / 3))]]), 'ada')).toBe('You scored 0.67 points in round 1.')
})
