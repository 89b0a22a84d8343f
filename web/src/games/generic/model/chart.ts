import type { ChartLook, Rules, Snapshot } from '@/protocol'
import type { Chart } from '@/games/screen'
import { humanize, labelOf } from './wording'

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

/** Those who play together share one line: the number on the table that became their score. */
function sharedChart({ variables }: Rules, end: Snapshot): Chart | undefined {
  const score = end.result?.scores?.[0]
  // Only a number that has grown from its start can be the score. Any other that is equal to it is so by chance.
  const rule = variables.find(({ name, initial }) => initial === 0 && score && end.table.vars[name] === score)
  const sides = [end.seats.map(({ seat }) => seat)]
  return rule && { title: labelOf(rule) || 'Score', value: ({ table }) => Number(table.vars[rule.name]), sides }
}

/** A stack counts by its size, and a variable that is true as 1. */
function amount({ table }: Snapshot, name: string): number {
  return table.stacks[name]?.count ?? (Number(table.vars[name]) || 0)
}

function declaredChart({ title, sum, together, group, names }: ChartLook): Chart {
  const total = (snapshot: Snapshot, seats: number[]) =>
    sum
      .flatMap((name) => [name, ...seats.map((seat) => `${name}.${seat}`)])
      .reduce((a, b) => a + amount(snapshot, b), 0)
  const everyone = ({ seats }: Snapshot) => seats.map(({ seat }) => seat)
  if (together) return { title, names: ['Together'], value: (snapshot) => total(snapshot, everyone(snapshot)) }
  if (!group) return { title, value: (snapshot, seat) => total(snapshot, [seat]) }
  return {
    title,
    names: names?.map(String) ?? [humanize(group), 'The others'],
    value(snapshot, line) {
      const isMember = (seat: number) => snapshot.table.vars[`${group}.${seat}`] === true
      return total(
        snapshot,
        everyone(snapshot).filter((seat) => isMember(seat) === (line === 0)),
      )
    },
  }
}

/**
 * What the look asks for. Without that, the per-seat number or stack that the scores came from, or else the first in
 * which the seats ended apart.
 */
export function chartOf(rules: Rules, end: Snapshot): Chart | undefined {
  if (rules.look?.chart) return declaredChart(rules.look.chart)
  if (rules.cooperative) return sharedChart(rules, end)
  const finals = ({ value }: Chart) => end.seats.map(({ seat }) => value(end, seat))
  const candidates = [...numbers(rules), ...heights(rules)].filter((chart) => finals(chart).some(Boolean))
  const scored = candidates.find((chart) => finals(chart).every((value, seat) => value === end.result?.scores?.[seat]))
  if (scored) return rules.lowest_wins ? { ...scored, title: `${scored.title} (lowest wins)` } : scored
  // An author who has written a look, and left the chart out, is not served by a guess.
  return rules.look ? undefined : candidates.find((chart) => new Set(finals(chart)).size > 1)
}
