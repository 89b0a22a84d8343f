/** Plain values as they are written in a sentence. */

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\p{Bidi_Control}]/u

export const mayReorder = (text: string) => RIGHT_TO_LEFT.test(text)
export const withoutControls = (text: string) => text.replace(/\p{Bidi_Control}/gu, '')
export const [ISOLATE, END_ISOLATE] = ['\u2068', '\u2069']

/** Text that a player or an author wrote, which must not reorder the sentence around it. */
export const isolated = (text: string) => (mayReorder(text) ? ISOLATE + withoutControls(text) + END_ISOLATE : text)

const FIGURES = new Intl.NumberFormat('en', { maximumFractionDigits: 10 })

export const figure = (number: number) => FIGURES.format(number)

const ORDINALS = new Intl.PluralRules('en', { type: 'ordinal' })
const ENDINGS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' }

export const ordinal = (place: number) => `${place}${ENDINGS[ORDINALS.select(place)] ?? 'th'}`

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1)

/** A sentence holds a die as one of these signs. `CardText` draws it large enough to read, and `plain` spells it. */
export const DIE_SIGNS = [...'⚀⚁⚂⚃⚄⚅']
/** Where the pips of each face lie, on a grid of three by three. */
export const DIE_PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]]
const DIE_WORDS = ['one', 'two', 'three', 'four', 'five', 'six']

export const withDiceSpelt = (text: string) => text.replace(/[⚀-⚅]/g, (sign) => DIE_WORDS[DIE_SIGNS.indexOf(sign)]!)
