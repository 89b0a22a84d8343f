import type { Name } from './names'
import { figure, withDiceSpelt } from './text'

/** Names stay apart from the words around them, so that a right-to-left name cannot reorder the line. */
export type Sentence = (string | Name)[]

export function say(words: TemplateStringsArray, ...values: (string | number | Name | Sentence)[]): Sentence {
  return words.flatMap((word, index) => {
    const value = values[index] ?? []
    return [word, typeof value === 'number' ? String(value) : value].flat().filter((part) => part !== '')
  })
}

export function listOf(items: (Name | Sentence)[]): Sentence {
  return items.flatMap((item, index) => say`${index === 0 ? '' : index === items.length - 1 ? ' and ' : ', '}${item}`)
}

const MOST_NAMED = 4

/** Like `listOf`, but a crowd is "Ada, Bo and 7 others". */
export function shortListOf(names: (Name | Sentence)[]): Sentence {
  return names.length > MOST_NAMED ? say`${names[0]!}, ${names[1]!} and ${names.length - 2} others` : listOf(names)
}

export function plain(sentence: Sentence): string {
  return sentence
    .map((part) => (typeof part === 'string' ? withDiceSpelt(part) : part.name + (part.tag ? ` (${part.tag})` : '')))
    .join('')
}

export function plural(noun: string): string {
  if (/\bdie$/.test(noun)) return noun.replace(/die$/, 'dice')
  if (/\blife$/.test(noun)) return noun.replace(/life$/, 'lives')
  return /(s|x|ch|sh)$/.test(noun) ? `${noun}es` : `${noun.replace(/(?<=[^aeiou])y$/, 'ie')}s`
}

export const withArticle = (noun: string) => `${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`

export const counted = (count: number, noun: string) => `${figure(count)} ${count === 1 ? noun : plural(noun)}`
