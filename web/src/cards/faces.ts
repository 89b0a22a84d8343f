const SUITS = {
  S: {
    name: 'spades',
    sign: '♠',
    red: false,
    path: 'M0-50C12-28 46-12 46 12 46 27 36 34 25 34 16 34 8 29 4 22 5 36 9 44 17 50H-17C-9 44-5 36-4 22-8 29-16 34-25 34-36 34-46 27-46 12-46-12-12-28 0-50Z',
  },
  H: {
    name: 'hearts',
    sign: '♥',
    red: true,
    path: 'M0 48C-14 26-48 4-48-20-48-37-36-46-24-46-12-46-3-38 0-26 3-38 12-46 24-46 36-46 48-37 48-20 48 4 14 26 0 48Z',
  },
  D: { name: 'diamonds', sign: '♦', red: true, path: 'M0-52Q18-24 41 0 18 24 0 52-18 24-41 0-18-24 0-52Z' },
  C: {
    name: 'clubs',
    sign: '♣',
    red: false,
    path: 'M-4 20A23 23 0 1 1-14-9 23 23 0 1 1 14-9 23 23 0 1 1 4 20C5 35 9 44 17 50H-17C-9 44-5 35-4 20Z',
  },
}

const RANK_NAMES: Record<string, string> = { A: 'ace', J: 'jack', Q: 'queen', K: 'king' }

export const rankOf = (face: string) => face.slice(0, -1)
export const suitOf = (face: string) => SUITS[face.at(-1) as keyof typeof SUITS]
export const isPlayingCard = (face: string) => /^([2-9JQKA]|10)[SHDC]$/.test(face)

/** A card's name for sentences, such as "10♠". */
export const shortName = (face: string) => rankOf(face) + suitOf(face).sign

/** A card's name for labels, such as "queen of hearts". */
export const fullName = (face: string) => `${RANK_NAMES[rankOf(face)] ?? rankOf(face)} of ${suitOf(face).name}`
