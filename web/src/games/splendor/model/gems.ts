import { counted } from '@/words/sentence'

export const COLOURS = ['white', 'blue', 'green', 'red', 'black'] as const
export const TOKENS = [...COLOURS, 'gold'] as const
export type Token = (typeof TOKENS)[number]
export type Tally = Partial<Record<Token, number>>

/** Outlines fill a 24 by 24 box. `ink` can be read on `fill`. */
export const LOOKS: Record<Token, { fill: string; edge: string; tint: string; ink: string; outline: string }> = {
  white: {
    fill: '#ffffff',
    edge: '#66707d',
    tint: '#c9d0d8',
    ink: '#1d232b',
    outline: 'M5.5 2h13L23.3 9.5 12 23 .7 9.5z',
  },
  blue: {
    fill: '#1f63c9',
    edge: '#0f3878',
    tint: '#8db4ee',
    ink: '#ffffff',
    outline: 'M12 1.2a10.8 10.8 0 1 0 .01 0z',
  },
  green: {
    fill: '#0f7f45',
    edge: '#074a28',
    tint: '#8fd0a4',
    ink: '#ffffff',
    outline: 'M5 1.5h14l2 2v17l-2 2H5l-2-2v-17z',
  },
  red: {
    fill: '#cc2536',
    edge: '#7b101c',
    tint: '#f0a09b',
    ink: '#ffffff',
    outline: 'M12 4 16 1.5h3.5L23.3 6v6L12 23 .7 12V6l3.8-4.5H8z',
  },
  black: {
    fill: '#2c2833',
    edge: '#0b0a0e',
    tint: '#a29bad',
    ink: '#ffffff',
    outline: 'M6.2 2h11.6l5.7 10-5.7 10H6.2L.5 12z',
  },
  gold: {
    fill: '#f4c542',
    edge: '#8a6210',
    tint: '#fae7a8',
    ink: '#241c08',
    outline: 'm12 .5 4.4 6 7.1 2.4-4.4 6 0 7.6-7.1-2.4-7.1 2.4 0-7.6-4.4-6 7.1-2.4z',
  },
}

export function tally(tokens: readonly Token[]): Tally {
  const counts: Tally = {}
  for (const token of tokens) counts[token] = (counts[token] ?? 0) + 1
  return counts
}

/** The kinds that are present, in the order of the bank. */
export const entriesOf = (counts: Tally) =>
  TOKENS.map((token) => ({ token, count: counts[token] ?? 0 })).filter(({ count }) => count > 0)

export const totalOf = (counts: Tally) => entriesOf(counts).reduce((sum, { count }) => sum + count, 0)

export function less(counts: Tally, taken: Tally): Tally {
  const left = entriesOf(counts).map(({ token, count }) => [token, count - (taken[token] ?? 0)] as const)
  return Object.fromEntries(left.filter(([, count]) => count > 0))
}

const AND = new Intl.ListFormat('en-GB')

export const spelled = (counts: Tally) => AND.format(entriesOf(counts).map(({ token, count }) => `${count} ${token}`))

export const worth = (points: number) => (points ? ` worth ${counted(points, 'point')}` : '')
