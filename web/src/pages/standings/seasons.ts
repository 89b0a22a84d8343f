import type { LocationQuery } from 'vue-router'

/** The first and the last day that count, such as "2026-09-01", in the viewer's time zone. Either may be empty. */
export interface Season {
  from: string
  to: string
}

const padded = (number: number) => String(number).padStart(2, '0')
const dayOf = (date: Date) => `${date.getFullYear()}-${padded(date.getMonth() + 1)}-${padded(date.getDate())}`

function midnightOf(day: string, daysLater = 0): Date {
  const [year = NaN, month = NaN, date = NaN] = day.split('-').map(Number)
  return new Date(year, month - 1, date + daysLater)
}

/** The address holds dates and not these names, so that a shared link shows the same season next month. */
export function usualSeasons(now = new Date()): Record<string, Season> {
  const [year, month] = [now.getFullYear(), now.getMonth()]
  return {
    'All time': { from: '', to: '' },
    'This month': { from: dayOf(new Date(year, month, 1)), to: dayOf(new Date(year, month + 1, 0)) },
    'This year': { from: `${year}-01-01`, to: `${year}-12-31` },
  }
}

export function nameOf({ from, to }: Season, now = new Date()): string | undefined {
  return Object.entries(usualSeasons(now)).find(([, usual]) => usual.from === from && usual.to === to)?.[0]
}

/** A date field reports the year 0002 while 2026 is being typed. */
export const isDay = (text: unknown): text is string =>
  typeof text === 'string' && /^2\d{3}-/.test(text) && dayOf(midnightOf(text)) === text

export const seasonIn = ({ from, to }: LocationQuery): Season => ({
  from: isDay(from) ? from : '',
  to: isDay(to) ? to : '',
})

export const isBackwards = ({ from, to }: Season) => Boolean(from && to) && from > to

/** The season as the server takes it, which is up to but not including `until`. */
export const boundsOf = ({ from, to }: Season) => ({
  since: from && midnightOf(from).toISOString(),
  until: to && midnightOf(to, 1).toISOString(),
})
