import type { Rules, Snapshot } from '@/protocol'
import type { Chart } from '@/games/screen'
import { labelOf } from './wording'

function numbers({ variables }: Rules): Chart[] {
  return variables
    .filter(({ label }) => label !== '')
    .map((rule) => ({
      title: labelOf(rule),
      value({ table: { vars } }, seat) {
        const value = rule.per_seat ? vars[`${rule.name}.${seat}`] : null
        return typeof value === 'number' ? value : 0
      },
    }))
}

function heights({ stacks }: Rules): Chart[] {
  return stacks
    .filter(({ per_seat }) => per_seat)
    .map((rule) => ({
      title: labelOf(rule),
      value: ({ table }, seat) => table.stacks[`${rule.name}.${seat}`]?.count ?? 0,
    }))
}

/** The per-seat number or stack that the scores came from, or else the first in which the seats ended apart. */
export function chartOf(rules: Rules, end: Snapshot): Chart | undefined {
  const finals = ({ value }: Chart) => end.seats.map(({ seat }) => value(end, seat))
  const candidates = [...numbers(rules), ...heights(rules)].filter((chart) => finals(chart).some(Boolean))
  return (
    candidates.find((chart) => finals(chart).every((value, seat) => value === end.result?.scores?.[seat])) ??
    candidates.find((chart) => new Set(finals(chart)).size > 1)
  )
}
