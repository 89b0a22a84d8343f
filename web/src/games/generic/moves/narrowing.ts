/** Choosing among many listed actions of one type, field by field. */
import type { Action } from '@/protocol'

/** A field's value in a form that can be compared. */
const spelt = (value: unknown) => JSON.stringify(value ?? null)

/**
 * Settles a form field by field: each keeps its wish if that is possible after the fields before it, or else takes
 * the first value that is. So the outcome is always one of `actions`, and each of them can be reached.
 */
export function narrowed(actions: Action[], fields: string[], wishes: Record<string, string>) {
  let left = actions
  const rows = fields.map((field) => {
    const valuesIn = (some: Action[]) => [...new Set(some.map((action) => spelt(action[field])))]
    const all = valuesIn(actions)
    const numeric = all.every((value) => Number.isFinite(Number(value)))
    if (numeric) all.sort((a, b) => Number(a) - Number(b))
    const possible = valuesIn(left)
    const chosen = possible.find((value) => value === wishes[field]) ?? possible[0]!
    left = left.filter((action) => spelt(action[field]) === chosen)
    return { field, all, numeric, chosen }
  })
  return { rows, action: left[0]! }
}

/** The wishes after one more. Where the fields before it rule that one out, they give way. */
export function wishing(
  actions: Action[],
  fields: string[],
  wishes: Record<string, string>,
  field: string,
  value: string,
) {
  const wished = { ...wishes, [field]: value }
  const { action } = narrowed(actions, [field, ...fields.filter((other) => other !== field)], wished)
  const isPossible = spelt(narrowed(actions, fields, wished).action[field]) === value
  return isPossible ? wished : Object.fromEntries(fields.map((each) => [each, spelt(action[each])]))
}
