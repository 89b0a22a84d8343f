// What Zing's cards take and count, for both peers. A card is 0..51: clubs, diamonds, hearts, spades, each from 2 to ace.
export const TARGET = 101
const JACK = 11
const TWO_OF_CLUBS = 0
const TEN_OF_DIAMONDS = 21

const rank = (card) => (card % 13) + 2
const points = (card) => (card === TEN_OF_DIAMONDS ? 2 : +(card === TWO_OF_CLUBS || rank(card) >= 10))
const markerPoints = (card) => (isJack(card) ? 20 : 10)
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0)

export const newDeck = () => [...Array(52).keys()]
export const isJack = (card) => rank(card) === JACK
export const captures = (card, pile) => pile.length > 0 && (isJack(card) || rank(card) === rank(pile.at(-1)))
export const zingPoints = (card, pile) => (pile.length === 1 && rank(card) === rank(pile[0]) ? markerPoints(card) : 0)
export const dearestFirst = (cards) => [...cards].sort((a, b) => points(b) - points(a) || rank(b) - rank(a))
export const winnerOf = ([a, b]) => (Math.max(a, b) >= TARGET && a !== b ? +(b > a) : -1)

// One side's half of a line on the score sheet. `markers` are the cards with which it made its Zings.
export function reckon(won, rivalsWon, markers) {
  const earned = {
    points: sum(won.map(points)),
    majority: won.length > rivalsWon.length ? 3 : 0,
    zings: sum(markers.map(markerPoints)),
  }
  return { cards: won.length, ...earned, total: sum(Object.values(earned)) }
}
