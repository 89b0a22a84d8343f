import { expect, test } from 'vitest'
import type { GameEvent, Result, Seat } from '@/protocol'
import { nameAt } from '@/words/names'
import { describe, statusLine } from '@/words/narration'
import { outcomesOf, ranked } from '@/words/outcome'
import { counted, plain } from '@/words/sentence'
import { resignWarning, stepAwayWarning } from '@/words/warnings'
import { seatsOf, snapshot } from '../fixtures'

test.each([
  ['Ada', 'Ada'],
  ['Ada', 'Аdа'],
  ['Ada', 'A\u200bda'],
  ['Ada', 'ａｄａ'],
  ['Bill', 'BiII'],
  ['Tom', 'T0rn'],
])('%s and %s are told apart', (one, other) => {
  const seats = seatsOf(one, 'Cy', other)
  expect(seats.map(({ seat }) => nameAt(seats, seat))).toEqual([
    { name: one, tag: 'seat 1' },
    { name: 'Cy' },
    { name: other, tag: 'seat 3' },
  ])
})

test('an announcement’s text is filled in, with seats as names', () => {
  const event = { type: 'announce', name: 'won', data: { seat: 1, points: 7 }, text: '{seat} scored {points}' } as const
  expect(describe(event, snapshot(), {})).toContainEqual({ name: 'Bo' })
  expect(plain(describe(event, snapshot(), {})!)).toBe('Bo scored 7')
})

test.each<[Result['winners'], Result['reason'], string]>([
  [[0], 'resigned', 'You win! · Bo resigned.'],
  [[1], 'timeout', 'Bo wins · Ada ran out of time.'],
  [[0, 1], 'move_limit', 'It’s a draw · The game reached its move limit.'],
  [[], 'aborted', 'No winner · An admin stopped the game.'],
])('winners %j by %s', (winners, reason, line) => {
  expect(plain(statusLine(snapshot({ result: { winners, reason, scores: null } }), {}))).toBe(line)
})

const out = (seats: Seat[], ...numbers: number[]): Seat[] =>
  seats.map((seat) => (numbers.includes(seat.seat) ? { ...seat, bot: 'easy', resigned: true } : seat))
const withBo = (change: Partial<Seat>) =>
  seatsOf('Ada', 'Bo').map((seat) => (seat.seat ? { ...seat, ...change } : seat))
const three = seatsOf('Ada', 'Bo', 'Cy')
const four = seatsOf('Ada', 'Bo', 'Cy', 'Di')

test.each<[Omit<Result, 'scores'>, Seat[], string]>([
  [
    { winners: [1], reason: 'played', conceded: [{ seat: 2, reason: 'resigned' }] },
    out(three, 2),
    'Bo wins · The game was played to its end. Cy had resigned.',
  ],
  [
    {
      winners: [0],
      reason: 'resigned',
      conceded: [
        { seat: 2, reason: 'timeout' },
        { seat: 1, reason: 'resigned' },
      ],
    },
    out(three, 2),
    'You win! · Bo resigned. Cy had run out of time.',
  ],
  [
    { winners: [0, 2], reason: 'resigned', conceded: [{ seat: 3, reason: 'resigned' }] },
    four,
    'You and Cy win · Di resigned.',
  ],
  [{ winners: [0], reason: 'resigned' }, out(three, 2), 'You win! · Bo resigned.'],
  [{ winners: [0, 1, 2], reason: 'timeout' }, three, 'It’s a draw · Everyone ran out of time.'],
  [
    { winners: [], reason: 'timeout', conceded: [{ seat: 1, reason: 'timeout' }] },
    seatsOf('Ada', 'Bo'),
    'No winner · Bo ran out of time while all the players were away.',
  ],
  [
    { winners: [], reason: 'aborted' },
    withBo({ connected: false, no_show: true }),
    'No winner · Bo never came to the table, so the game counts for nobody.',
  ],
])('a result names who gave up: %j', (result, seats, line) => {
  expect(plain(statusLine(snapshot({ seats, result: { ...result, scores: null } }), {}))).toBe(line)
})

const [won, drawn, lost] = ['won', 'drawn', 'lost'] as const

test.each<[Partial<Result>, string]>([
  [{ winners: [0, 1, 2], outcomes: [won, won, won], text: 'Perfect.' }, 'You all win! · Perfect.'],
  [{ outcomes: [lost, lost, lost], scores: [17, 17, 17], text: 'No cards.' }, 'Final score: 17 · No cards.'],
  [{ outcomes: [lost, lost, lost], scores: [0, 0, 0], text: 'Boom.' }, 'Final score: 0 · Boom.'],
  [{ outcomes: [lost, lost, lost], text: 'The ship sank.' }, 'The game is lost · The ship sank.'],
  [{ winners: [0, 1], outcomes: [drawn, drawn, lost], text: 'Level.' }, 'It’s a draw · Level.'],
  [{ winners: [1, 2], outcomes: [lost, won, won], text: 'Wolves.' }, 'Bo and Cy win · Wolves.'],
  [{ outcomes: [null, null, null], scores: [1, 1, 1], text: 'Void.' }, 'No winner · Void.'],
  [
    { outcomes: [lost, lost, lost], reason: 'timeout', conceded: [{ seat: 1, reason: 'timeout' }], text: 'Somebody.' },
    'The game is lost · Bo ran out of time.',
  ],
])('a result is told by its outcomes: %j', (change, line) => {
  const result: Result = { winners: [], reason: 'played', scores: null, ...change }
  expect(plain(statusLine(snapshot({ seats: three, result }), {}))).toBe(line)
})

test('a result without outcomes or ranks is read from its winners', () => {
  const result = (...winners: number[]): Result => ({ winners, reason: 'played', scores: [9, 1, 5] })
  expect([[1], [0, 1, 2], []].map((winners) => outcomesOf(result(...winners), three))).toEqual([
    [lost, won, lost],
    [drawn, drawn, drawn],
    [null, null, null],
  ])
  expect(ranked(result(1), three)).toEqual(three)
  expect(ranked({ ...result(1), ranks: [3, 1, 2] }, three).map(({ seat }) => seat)).toEqual([1, 2, 0])
})

test.each<[string, Record<string, unknown>, string]>([
  ['{seat} bites {target}', { seat: 0, target: 1 }, 'Ada bites Bo'],
  ['First to {target}', { target: 100 }, 'First to 100'],
  ['{seat} says {word}', { seat: 1, word: '{seat} $& <b>' }, 'Bo says {seat} $& <b>'],
  ['{word} for 2', { word: '\u202eabc' }, '\u2068abc\u2069 for 2'],
  ['Hit: {value}', { value: false }, 'Hit: no'],
])('the announcement %s with %j', (text, data, line) => {
  expect(plain(describe({ type: 'announce', name: 'x', data, text }, snapshot(), {})!)).toBe(line)
})

test('resigning is explained where all play together, and where a seat is out', () => {
  const policy = { away: 'stand_in', teams: null } as const
  expect(resignWarning(snapshot({ seats: three }), { ...policy, cooperative: true })).toContain('for everyone')
  expect(resignWarning(snapshot({ seats: three.with(2, { ...three[2]!, out: 1 }) }), policy)).toContain('ends at once')
  const lastRival = snapshot({ seats: three.with(2, { ...three[2]!, out: 1 }) })
  expect(resignWarning(lastRival, { ...policy, dealt_sides: true })).toContain('A bot plays on')
})

test('the line of a player who is out stays the same, whoever is to move', () => {
  const lines = [0, 1].map((seat) => plain(statusLine(snapshot({ seats: out(three, 0), active: [seat] }), {})))
  expect(new Set(lines)).toEqual(new Set(['You are out: a bot has your seat']))
})

const told = (text: string): GameEvent => ({ type: 'announce', name: 'x', data: { seat: 1 }, text })

test.each<[object, GameEvent[], string[]]>([
  [{}, [told('{seat} played 5♥')], ['Bo played 5♥']],
  [{ by_bot: true }, [told('{seat} played 5♥'), told('{seat} won')], ['For Bo, a bot played 5♥', 'Bo won']],
  [{ by_bot: true }, [told('{seat}’s hand grew')], ['A bot played for Bo', 'Bo’s hand grew']],
  [{ late: true }, [], ['Time ran out, so the table played for Bo']],
])('a move with %j is attributed to whoever made it', (how, rest, lines) => {
  const events: GameEvent[] = [{ type: 'acted', seat: 1, ...how }, ...rest]
  const sentences = events.map((event) => describe(event, snapshot(), {}, events))
  expect(sentences.flatMap((sentence) => (sentence ? plain(sentence) : []))).toEqual(lines)
})

test('the warning before stepping away gives the time and the game’s own rule', () => {
  const warning = (away: 'forfeit' | 'stand_in', seats = three) =>
    stepAwayWarning(snapshot({ seats }), { away, teams: null }, 30)
  expect(warning('forfeit')).toBe('If you are not back within 30 seconds, you forfeit.')
  expect(warning('stand_in')).toContain('30 seconds, a bot plays for you')
  expect(warning('forfeit', out(three, 1, 2))).toBe('The game waits for you.')
  expect(warning('stand_in', withBo({ connected: false }))).toMatch(/^The game waits, since nobody else is here/)
})

test.each<[Seat[], number | null, string]>([
  [seatsOf('Ada', 'Bo'), null, 'ends at once'],
  [three, null, 'goes on without you'],
  [withBo({ connected: false, no_show: true }), null, 'counts for nobody'],
  [out(three, 1), null, 'ends at once'],
  [four, 2, 'your partner can still win'],
  [out(four, 2), 2, 'ends at once'],
])('the question before resigning says what will happen: %#', (seats, teams, words) => {
  expect(resignWarning(snapshot({ seats }), { away: 'stand_in', teams })).toContain(words)
})

test('a noun of several words takes the plural of its last', () => {
  const nouns = ['die', 'more die', 'extra life', 'birdie']
  expect(nouns.map((noun) => counted(2, noun))).toEqual(['2 dice', '2 more dice', '2 extra lives', '2 birdies'])
})
