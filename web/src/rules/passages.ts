export interface Item {
  number: number
  text: string
}

/** A paragraph, or a numbered list. */
export type Passage = string | Item[]

const ITEM = /^\s*(\d+)\.\s+(.*)/s
/** Elsewhere, a line that starts with "25. " is the end of a sentence that was wrapped. */
const OPENS_LIST = /(^|:\n)\s*\d+\.\s/

/** Divides the text of a game's rules. Blank lines part paragraphs, and lines such as "1. Draw." make a list. */
export function passagesOf(text: string): Passage[] {
  const parts = text.split(/\n\s*\n/).flatMap((part) => (OPENS_LIST.test(part) ? part.split(/\n(?=\s*\d+\.\s)/) : part))
  const passages: Passage[] = []
  for (const part of parts) {
    const match = ITEM.exec(part)
    const item = match && { number: Number(match[1]), text: match[2]! }
    const last = passages.at(-1)
    if (item && Array.isArray(last)) last.push(item)
    else passages.push(item ? [item] : part)
  }
  return passages
}
