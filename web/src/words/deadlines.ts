import { counted } from './sentence'
import { clockOf, timeControl } from './time'

const DAY = 86400
const UNITS = [
  ['day', DAY],
  ['hour', 3600],
  ['minute', 60],
] as const

/** Writes a length of time in the largest unit that divides it, such as "3 days" or "36 hours". */
export function formatSpan(seconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? ['second', 1]
  return counted(seconds / size, unit)
}

/** Writes a slow game's pace, such as "3 days a move". */
export const slowPace = (moveSeconds: number) => `${formatSpan(moveSeconds)} a move`

/** Writes any table's pace: "Live", "Live, 5 min + 5 s" or "1 day a move". */
export function paceOf(game: { move_seconds?: number; options: Record<string, unknown> }): string {
  if (game.move_seconds) return slowPace(game.move_seconds)
  const clock = clockOf(game.options)
  return clock ? `Live, ${timeControl(clock)}` : 'Live'
}

const dayNumber = (date: Date) => Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / 1000 / DAY

/** Writes a deadline in the device's time zone, to follow "by": "today 18:30", "tomorrow 9:05" or "Tue 5 Jan, 9:05". */
export function formatDeadline(endsAt: string, now: number = Date.now(), locale?: string): string {
  const date = new Date(endsAt)
  const time = date.toLocaleTimeString(locale, { hour: 'numeric', minute: '2-digit' })
  const near = ['today', 'tomorrow'][dayNumber(date) - dayNumber(new Date(now))]
  if (near) return `${near} ${time}`
  return `${date.toLocaleDateString(locale, { weekday: 'short', day: 'numeric', month: 'short' })}, ${time}`
}

/** Whether a deadline is near, by the server's measure: a quarter of the time is left, and at most 12 hours. */
export function isNear({ ends_at, seconds }: { ends_at: string; seconds: number }, now: number): boolean {
  return (Date.parse(ends_at) - now) / 1000 <= Math.min(seconds / 4, DAY / 2)
}
