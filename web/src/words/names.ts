import type { Seat, User } from '@/protocol'

/** `tag` is set where the name alone would not say who is meant, and `bot` for an account that is a program's. */
export interface Name {
  name: string
  tag?: string
  bot?: boolean
}

/** Letters of other scripts, digits and capitals that pass for each Latin letter. */
const TWINS = {
  a: 'аАαΑɑᎪ',
  b: 'ВвЬьΒβᏴ',
  c: 'сСϲϹςᏟ',
  d: 'ԁᎠ',
  e: 'еЕΕεᎬ',
  g: 'ɡցԌ',
  h: 'һҺНнΗհᎻ',
  j: 'јЈϳᎫ',
  k: 'КкΚκᏦ',
  l: 'iI1|ıіІӏӀιΙǀ',
  m: 'МмΜᎷ',
  n: 'Νηոп',
  o: '0оОοΟσօՕ',
  p: 'рРρΡᏢ',
  q: 'ԛԚ',
  s: 'ѕЅՏᏚ',
  t: 'ТтΤτᎢ',
  u: 'υսՍ',
  v: 'νѵѴᏙ',
  w: 'ԝԜωᎳ',
  x: 'хХχΧ',
  y: 'уУүҮγΥ',
  z: 'ΖᏃ',
}
const LATIN = new Map(Object.entries(TWINS).flatMap(([latin, twins]) => [...twins].map((twin) => [twin, latin])))

/** What a name looks like. Two names with the same outline can be taken for each other. */
export function outline(name: string): string {
  const visible = name.normalize('NFKD').replace(/[\p{M}\p{Z}\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]/gu, '')
  const letters = [...visible].map((letter) => LATIN.get(letter) ?? letter.toLowerCase())
  return letters.join('').replaceAll('rn', 'm').replaceAll('vv', 'w')
}

export const nameOf = ({ name, bot }: User): Name => (bot ? { name, bot } : { name })

/** A replay names the players thousands of times, and an outline is slow to make. */
const outlines = new Map<string, string>()
const outlineOf = ({ name }: User) => outlines.get(name) ?? outlines.set(name, outline(name)).get(name)

export function nameAt(seats: Seat[], seat: number): Name {
  const user = seats[seat]?.user
  if (!user) return { name: `Seat ${seat + 1}` }
  const own = outlineOf(user)
  const hasTwin = seats.some((other) => other.seat !== seat && other.user && outlineOf(other.user) === own)
  return hasTwin ? { ...nameOf(user), tag: `seat ${seat + 1}` } : nameOf(user)
}
