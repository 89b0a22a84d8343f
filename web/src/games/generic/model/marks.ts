import type { FaceLook, Look, MarkLook } from '@/protocol'
import { paint } from './colours'
import { formatValue } from './wording'

/** A mark on a card. `text` says it in words, such as "moved" or "not red, 1s". */
export interface Mark {
  name: string
  draw: NonNullable<MarkLook['draw']>
  text: string
  symbol?: string
  /** What the mark holds, each with the look that the game gives that value. */
  values: FaceLook[]
}

function valueLook(value: unknown, look?: Look): FaceLook {
  const declared = look?.values?.[String(value)]
  return { ...declared, title: declared?.title ?? formatValue(value), colour: paint(declared?.colour) }
}

export function marksOf(marks: Record<string, unknown>, look?: Look): Mark[] {
  return Object.entries(marks)
    .sort(([one], [other]) => one.localeCompare(other))
    .flatMap(([name, value]) => {
      const { draw = 'tag', label = name.replaceAll('_', ' '), symbol } = look?.marks?.[name] ?? {}
      const values = value === true ? [] : [value].flat().map((each) => valueLook(each, look))
      const text = `${label} ${values.map(({ title }) => title).join(', ')}`.trim()
      return draw === 'nothing' ? [] : [{ name, draw, text, symbol, values }]
    })
}

export const drawnAs = (marks: Mark[], draw: Mark['draw']) => marks.filter((mark) => mark.draw === draw)

/** The few characters that stand for a value. */
export const signOf = ({ symbol, corner, title }: FaceLook) => symbol ?? corner ?? title ?? ''

/** What is ruled out and still worth showing: once a card's colour is known, the colours that it is not are no news. */
export function ruledOut(marks: Mark[]): FaceLook[] {
  const settled = drawnAs(marks, 'known').flatMap(({ values }) => values.map(({ colour }) => Boolean(colour)))
  const all = drawnAs(marks, 'ruled_out').flatMap(({ values }) => values)
  return all.filter(({ colour }) => !settled.includes(Boolean(colour)))
}
