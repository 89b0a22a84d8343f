import type { Rules, Snapshot } from '@/protocol'
import type { Course } from '../screen'
import { labelOf } from './wording'

function numbers({ variables }: Rules): Course[] {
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

function heights({ stacks }: Rules): Course[] {
  return stacks
    .filter(({ per_seat }) => per_seat)
    .map((rule) => ({
      title: labelOf(rule),
      value: ({ table }, seat) => table.stacks[`${rule.name}.${seat}`]?.count ?? 0,
    }))
}

/** The per-seat number or stack that the scores came from, or else the first in which the seats ended apart. */
export function courseOf(rules: Rules, end: Snapshot): Course | undefined {
  const finals = ({ value }: Course) => end.seats.map(({ seat }) => value(end, seat))
  const candidates = [...numbers(rules), ...heights(rules)].filter((course) => finals(course).some(Boolean))
  return (
    candidates.find((course) => finals(course).every((value, seat) => value === end.result?.scores?.[seat])) ??
    candidates.find((course) => new Set(finals(course)).size > 1)
  )
}
