import { expect, test } from 'vitest'
import { formatDeadline, isNear, paceOf } from '@/words/deadlines'

test('a pace is written in the largest unit that fits', () => {
  const paces = [86400, 36 * 3600, 90].map((move_seconds) => paceOf({ move_seconds, options: {} }))
  expect(paces).toEqual(['1 day a move', '36 hours a move', '90 seconds a move'])
  expect(paceOf({ options: { move_seconds: 5, clock: { initial: 300, increment: 5 } } })).toBe('Live, 5 min + 5 s')
})

test('a deadline goes by the days of the calendar', () => {
  const at = (day: number, hour: number) => new Date(2030, 0, day, hour, 30)
  const written = (date: Date) => formatDeadline(date.toISOString(), at(1, 22).getTime(), 'en-GB')
  expect([at(1, 23), at(2, 10), at(3, 10)].map(written)).toEqual(['today 23:30', 'tomorrow 10:30', 'Thu 3 Jan, 10:30'])
})

test('a deadline is near in the last quarter of the time, and no sooner than 12 hours before', () => {
  const near = (hoursLeft: number, hours: number) =>
    isNear({ ends_at: new Date(hoursLeft * 3600_000).toISOString(), seconds: hours * 3600 }, 0)
  expect([near(6, 24), near(7, 24), near(12, 168), near(13, 168)]).toEqual([true, false, true, false])
})
