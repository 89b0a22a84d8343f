import { counted } from './sentence'

export interface Clock {
  initial: number
  increment: number
}

export const clockOf = (options: Record<string, unknown>) => options.clock as Clock | undefined

/** Writes seconds as a clock shows them: 0:07, 12:00 or 1:30:00. */
export function formatClock(seconds: number): string {
  const whole = Math.ceil(seconds)
  const [hours, minutes, rest] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60]
  const padded = (count: number) => String(count).padStart(2, '0')
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(rest)}`
}

/** Writes a clock's setting, such as "5 min + 3 s". */
export function timeControl({ initial, increment }: Clock): string {
  return `${initial % 60 ? `${initial} s` : `${initial / 60} min`}${increment ? ` + ${increment} s` : ''}`
}

/** Writes a length of time for a sentence, such as "30 seconds" or "5 minutes". */
export function formatDuration(seconds: number): string {
  return seconds >= 120 && seconds % 60 === 0 ? `${seconds / 60} minutes` : counted(seconds, 'second')
}
