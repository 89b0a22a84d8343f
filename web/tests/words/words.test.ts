import { expect, test } from 'vitest'
import type { GameEvent, Result, Seat } from '@/protocol'
import { nameAt } from '@/words/names'
import { describe, statusLine } from '@/words/narration'
import { plain } from '@/words/sentence'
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
  [[], 'aborted', 'No winner · The server’s operator stopped the game.'],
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
    'Bo wins · The game was played to the end. Cy had resigned.',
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
