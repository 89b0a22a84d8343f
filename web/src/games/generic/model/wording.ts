import { isPlayingCard, shortName } from '@/cards/faces'
import type { ActionRule, Seat } from '@/protocol'
import { nameAt } from '@/words/names'
import { namesSeat } from '@/words/narration'
import { plain } from '@/words/sentence'
import { capitalized, figure } from '@/words/text'

/** `play_turn` and `PlayTurn` both become "Play turn". */
export function humanize(name: string): string {
  const words = name
    .replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ')
    .replace(/ [A-Z](?=[a-z])/g, (initial) => initial.toLowerCase())
    .trim()
  return capitalized(words)
}

export const labelOf = (rule: { name: string; label?: string }) => rule.label ?? humanize(rule.name)

export const titleOf = (rule: ActionRule) => humanize(String(rule.schema.title ?? rule.type))

export const fieldSchema = ({ schema }: ActionRule, field: string) =>
  (schema.properties as Record<string, { title?: string; description?: string }> | undefined)?.[field]

export const fieldTitle = (rule: ActionRule, field: string) => humanize(fieldSchema(rule, field)?.title ?? field)

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Any JSON value in a few words. `key` is what it is called, which says whether a number is a seat. */
export function formatValue(value: unknown, key = '', seats: Seat[] = []): string {
  if (value == null || value === '') return '–'
  if (typeof value === 'boolean') return value ? 'Yes' : 'No'
  if (typeof value === 'number' && namesSeat(key) && seats[value]) return plain([nameAt(seats, value)])
  if (typeof value === 'number') return figure(value)
  if (typeof value !== 'object') return isPlayingCard(String(value)) ? shortName(String(value)) : String(value)
  const part = (inner: unknown, name: string) =>
    inner && typeof inner === 'object' ? `(${formatValue(inner, name, seats)})` : formatValue(inner, name, seats)
  const parts = Array.isArray(value)
    ? value.map((inner) => part(inner, key.replace(/s$/, '')))
    : Object.entries(value).map(([name, inner]) => `${name.replaceAll('_', ' ')} ${part(inner, name)}`)
  return parts.join(', ') || '–'
}
