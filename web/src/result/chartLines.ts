import { hasMove, type Recording } from '@/history/timeline'
import type { Snapshot } from '@/protocol'
import { applyUpdate } from '@/protocol/reducer'
import type { Chart } from '@/games/screen'
import { nameAt } from '@/words/names'
import { counted, listOf, plain, type Sentence } from '@/words/sentence'

/** More points than this are closer together than a dash is long. */
const MOST_POINTS = 80

export interface Line {
  who: Sentence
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
  return (chart.sides ?? seats.map(({ seat }) => [seat])).map((side) => ({
    who: listOf(side.map((seat) => nameAt(seats, seat))),
    values: (tables.length ? tables : [snapshot]).map((table) => chart.value(table, side[0]!)),
  }))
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
