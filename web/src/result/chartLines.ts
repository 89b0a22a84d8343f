import { hasMove, type Recording } from '@/history/timeline'
import type { Snapshot } from '@/protocol'
import { applyUpdate } from '@/protocol/reducer'
import type { Chart } from '@/games/screen'
import { nameAt } from '@/words/names'
import { counted, listOf, plain, type Sentence } from '@/words/sentence'

/** More points than this are closer together than a dash is long. */
const MOST_POINTS = 80
/** More pens than this cannot be told apart in a small chart. */
export const MOST_NAMED_LINES = 5

export interface Line {
  who: Sentence
  /** The seats that it stands for. A line with a name of its own has none. */
  seats: number[]
  /** The value at the start, and after each move. */
  values: number[]
}

export function linesOf({ base, updates }: Recording, chart: Chart): Line[] {
  const tables: Snapshot[] = []
  const { isMove = hasMove } = chart
  let snapshot = base
  for (const update of updates) {
    snapshot = applyUpdate(snapshot, update)
    const started = tables.length > 0 || update.status !== 'waiting'
    if (!started || snapshot.table === tables.at(-1)?.table) continue
    // What changes between two moves belongs to the first, so that a line still ends on the final value.
    if (!isMove(update)) tables.pop()
    tables.push(snapshot)
  }
  const { seats } = snapshot
  const valuesOf = (index: number) => (tables.length ? tables : [snapshot]).map((table) => chart.value(table, index))
  if (chart.names) return chart.names.map((name, index) => ({ who: [name], seats: [], values: valuesOf(index) }))
  return (chart.sides ?? seats.map(({ seat }) => [seat])).map((side) => ({
    who: listOf(side.map((seat) => nameAt(seats, seat))),
    seats: side,
    values: valuesOf(side[0]!),
  }))
}

/** The lines that get a pen and a name of their own: all of a few, and of a crowd the viewer's and the best seats'. */
export function foremost(lines: Line[], { result, you }: Snapshot): Line[] {
  if (lines.length <= MOST_NAMED_LINES) return lines
  const rank = ({ seats: [seat = 0], seats }: Line) =>
    seats.includes(you.seat!) ? 0 : (result?.ranks?.[seat] ?? (result?.winners.includes(seat) ? 1 : 2))
  return lines.toSorted((one, other) => rank(one) - rank(other)).slice(0, MOST_NAMED_LINES - 1)
}

/** Evenly spaced values, with the first and the last among them. */
export function thinned(values: number[]): number[] {
  const length = Math.max(2, Math.min(MOST_POINTS, values.length))
  return Array.from({ length }, (_, index) => values[Math.round((index * (values.length - 1)) / (length - 1))]!)
}

export function rangeOf(values: number[]): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))]
}

/** The chart in words. */
export function describeChart(title: string, lines: Line[]): string {
  const stories = lines.map(({ who, values }) => {
    const [first, last, [least, most]] = [values[0]!, values.at(-1)!, rangeOf(values)]
    if (least === most) return `${plain(who)}: ${first} throughout.`
    const extremes = [
      most > Math.max(first, last) && `at most ${most}, after move ${values.indexOf(most)}`,
      least < Math.min(first, last) && `at least ${least}, after move ${values.indexOf(least)}`,
    ]
    return `${plain(who)}: ${[`from ${first} to ${last}`, ...extremes.filter(Boolean)].join('; ')}.`
  })
  return [`${title} over ${counted((lines[0]?.values.length ?? 1) - 1, 'move')}.`, ...stories].join(' ')
}
