import type { Name } from './names'

/** Names stay apart from the words around them, so that a right-to-left name cannot reorder the line. */
export type Sentence = (string | Name)[]

export function say(words: TemplateStringsArray, ...values: (string | number | Name | Sentence)[]): Sentence {
  return words.flatMap((word, index) => {
    const value = values[index] ?? []
    return [word, typeof value === 'number' ? String(value) : value].flat().filter((part) => part !== '')
  })
}

export function listOf(names: Name[]): Sentence {
  return names.flatMap((name, index) => (index === 0 ? [name] : [index === names.length - 1 ? ' and ' : ', ', name]))
}

const MOST_NAMED = 4

/** Like `listOf`, but a crowd is "Ada, Bo and 7 others". */
export function shortListOf(names: Name[]): Sentence {
  return names.length > MOST_NAMED ? say`${names[0]!}, ${names[1]!} and ${names.length - 2} others` : listOf(names)
}

export function plain(sentence: Sentence): string {
  return sentence
    .map((part) => (typeof part === 'string' ? part : part.name + (part.tag ? ` (${part.tag})` : '')))
    .join('')
}

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`
