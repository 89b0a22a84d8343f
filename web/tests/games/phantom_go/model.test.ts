import { expect, test } from 'vitest'
import { areasOf, lead, toggled } from '@/games/phantom_go/model/count'
import { countPrompt, disputeLines } from '@/games/phantom_go/model/countWording'
import { openDisputes, refereesDecision } from '@/games/phantom_go/model/disputes'
import { type Point, pointName, pointNames, starPoints } from '@/games/phantom_go/model/points'
import { lastCapture, passEndsPlay, type Variables } from '@/games/phantom_go/model/variables'
import { describe, refereeWords } from '@/games/phantom_go/model/wording'
import type { GameEvent } from '@/protocol'
import { plain } from '@/words/sentence'
import { snapshot } from '../../fixtures'

const rows = (text: string) => text.split(' ')
const BOARD = rows('.X.O. OX.O. OX.OX .X.O. .X.O.')
const go = (vars: Record<string, unknown>) => snapshot({ options: { size: 5 }, table: { stacks: {}, vars } })
const announce = (name: string, data = {}): GameEvent => ({ type: 'announce', name, data })

test('points are named from the bottom left, with no I', () => {
  expect([pointName([0, 0], 19), pointName([8, 18], 19)]).toEqual(['A19', 'J1'])
  expect(pointNames(starPoints(9), 9)).toBe('C7, C3, G7, G3, E5')
  expect([5, 6, 13, 19].map((size) => starPoints(size).length)).toEqual([1, 0, 5, 9])
})

test('one stone toggles its whole chain, and an empty point nothing', () => {
  const dead = toggled(BOARD, [[4, 2]], [0, 1])
  expect(pointNames(dead, 5)).toBe('E3, A4, A3')
  expect(pointNames(toggled(BOARD, dead, [0, 2]), 5)).toBe('E3')
  expect(toggled(BOARD, dead, [2, 2])).toEqual(dead)
})

test('an area counts for a colour only if nothing else that lives touches it', () => {
  expect(areasOf(BOARD, [])).toEqual(BOARD)
  expect(areasOf(BOARD, toggled(BOARD, [[4, 2]], [0, 1]))).toEqual(Array(5).fill('XX.OO'))
  expect(areasOf(rows('.. ..'), [])).toEqual(rows('.. ..'))
})

test('a lead has no rounding error, and may be none', () => {
  expect(lead([13, 7 + 6.1], 'wins')).toBe('White wins by 0.1')
  expect(lead([12, 12], 'wins')).toBe('The scores are level')
})

test('a pass ends the play after a pass, and on the last turn allowed', () => {
  const cases = [
    { passes: 0, turns: 73 },
    { passes: 1, turns: 1 },
    { passes: 0, turns: 74 },
  ]
  expect(cases.map((vars) => passEndsPlay(go(vars)))).toEqual([false, true, true])
})

test('the referee names captures and atari by colour', () => {
  const captured: Point[] = [[0, 0]]
  expect(refereeWords({ seat: 1, what: 'played', captured, atari: [0, 5] })).toEqual([
    'White played.',
    '1 black stone was captured.',
    '5 white stones were put in atari.',
  ])
})

test.each<[GameEvent, string]>([
  [announce('played', { seat: 0 }), 'Black played B5'],
  [announce('played', { seat: 1 }), 'White played'],
  [announce('illegal', { seat: 0 }), 'Black tried C3: illegal'],
  [announce('illegal', { seat: 1 }), 'White tried an illegal move'],
  [announce('proposed'), 'The referee proposed 1 dead stone'],
  [{ type: 'set', path: ['board.0', 0], value: '?X..?' }, 'Black marked E5'],
  [{ type: 'set', path: ['board.0', 0], value: '.X...' }, 'Black unmarked A5'],
  [{ type: 'set', path: ['board.0', 0], value: 'XX...' }, ''],
  [{ type: 'set', path: ['board.0', 0], value: '.X...', disclosure: 'capture' }, ''],
])('Black’s log tells %j as “%s”', (event, line) => {
  const before = go({ 'board.0': ['?X...'], 'last_move.0': [1, 0], 'refused.0': [[2, 2]], proposal: [[1, 0]] })
  expect(plain(describe(event, before) ?? [])).toBe(line)
})

test('a refused try leaves the last capture on the board', () => {
  const captured: Point[] = [[0, 0]]
  const after = (what: 'illegal' | 'passed') =>
    lastCapture({ said: { seat: 1, what, captured: [], atari: [0, 0] }, 'captured.0': captured })
  expect([after('illegal'), after('passed')]).toEqual([captured, []])
})

const chains = (...stones: Point[]) => stones.reduce((dead: Point[], stone) => toggled(BOARD, dead, stone), [])

test('the referee would decide only the chains on which the two lists differ', () => {
  const vars: Variables = {
    final_board: BOARD,
    proposal: chains([0, 1], [1, 0]),
    marks: chains([4, 2]),
    'confirmed.0': chains([4, 2], [3, 0]),
    'confirmed.1': chains([4, 2], [0, 1]),
  }
  expect(pointNames(refereesDecision(vars), 5)).toBe('E3, A4, A3')
  expect(openDisputes(vars).map(([first]) => pointName(first!, 5))).toEqual(['A4', 'D5'])
  expect(disputeLines(vars)[0]).toBe('△ 2 white stones at A4, marked alive. Black: alive. White: dead. Referee: dead.')
  expect(refereesDecision({ ...vars, 'confirmed.1': null })).toEqual(vars.proposal)
})

test.each<[number | null, number[], string]>([
  [0, [], 'The referee is looking for dead stones…'],
  [null, [0, 1], 'Waiting for both players to confirm the dead stones'],
  [null, [1], 'Waiting for Bo to answer the count'],
  [1, [1], 'Accept Ada’s count, or change the marks'],
])('seat %j is told, while %j must answer, “%s”', (seat, active, line) => {
  const table = go({ marks: [], 'confirmed.0': [], counter_offers_left: [3, 3] })
  expect(plain(countPrompt({ ...table, active, you: { role: 'player', seat } }))).toBe(line)
})

test('a list that a deadline sent is not told as the player’s', () => {
  const confirmed = announce('confirmed', { seat: 0 })
  const told = (late: boolean) => plain(describe(confirmed, go({}), [{ type: 'acted', seat: 0, late }, confirmed])!)
  expect(told(false)).toBe('Black confirmed')
  expect(told(true)).toMatch(/^Time ran out for Black/)
})
