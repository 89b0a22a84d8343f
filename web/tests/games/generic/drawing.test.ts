import { describe, expect, test } from 'vitest'
import { badgesOf, pointersOf } from '@/games/generic/model/badges'
import { inkOn, paint, PAPER, seatColours } from '@/games/generic/model/colours'
import { lastRound } from '@/games/generic/model/lastRound'
import { plaquesOf, spreadsOf } from '@/games/generic/model/layout'
import { marksOf, ruledOut } from '@/games/generic/model/marks'
import { pieceOf, spokenName } from '@/games/generic/model/pieces'
import { sidesOf } from '@/games/generic/model/seating'
import type { Look, TableView } from '@/protocol'
import { plain } from '@/words/sentence'
import { seatsOf, snapshot } from '../../fixtures'
import { rulesWith, stackOf, stackRule, variableRule } from './looks'

const at = (table: Partial<TableView>) =>
  snapshot({ seats: seatsOf('Ada', 'Bo', 'Cy'), table: { stacks: {}, vars: {}, ...table } })
const deckOf = (name: string, ...faces: string[]) => ({ decks: [{ name, faces, values: {} }] })

describe('seats', () => {
  test.each(['wide', 'narrow', 'low'] as const)('go clockwise from the viewer on a %s table', (form) => {
    for (let count = 1; count <= 16; count++) {
      const { own, left, top, right } = sidesOf(count, count - 1, form)
      expect([...left, ...top, ...right, ...own]).toEqual([...Array(count).keys()])
      expect(left.length).toBe(right.length)
    }
  })

  test('have no colour that could be taken for a piece’s', () => {
    const armies = deckOf('red', 'spy')
    expect(seatColours(rulesWith(), 0)).toBeUndefined()
    expect(seatColours(rulesWith({}, armies), 0)).toEqual(seatColours(rulesWith({}, armies), 1))
    expect(seatColours(rulesWith({ seats: [{ colour: 'red' }] }, armies), 0)?.backgroundColor).toBe(paint('red'))
  })
})

describe('badges', () => {
  const look: Look = {
    variables: {
      button: { draw: 'seat_badge', text: 'D' },
      folded: { draw: 'badge' },
      taken: { draw: 'badge', text: '+{value}' },
      vote: { draw: 'pointer' },
    },
  }
  const perSeat = ['folded', 'taken', 'vote'].map((name) => variableRule(name, { per_seat: true }))
  const rules = rulesWith(look, { variables: [variableRule('button', { label: 'Dealer' }), ...perSeat] })
  const shown = (vars: TableView['vars']) =>
    badgesOf(plaquesOf(rules, at({ vars })), rules, at({ vars })).map(({ seat, text }) => `${seat} ${plain(text)}`)

  test('go on the first seat too, and not on a seat that is not there', () => {
    expect([0, null, 7].map((button) => shown({ button }))).toEqual([['0 D'], [], []])
  })

  test('show only what is set', () => {
    expect(shown({ 'folded.0': false, 'folded.1': true, 'taken.0': 0, 'taken.2': 13 })).toEqual(['1 Folded', '2 +13'])
  })

  test('say who points at whom, and how many do', () => {
    const vars = { 'vote.0': 'Nobody', 'vote.1': 0, 'vote.2': 0 }
    expect(shown(vars)).toEqual(['0 Nobody', '1 → Ada', '2 → Ada', '0 2'])
    expect(pointersOf(plaquesOf(rules, at({ vars })), at({ vars })).map(({ from }) => from)).toEqual([1, 2])
  })
})

describe('pieces', () => {
  test('have no colour that the game did not give them', () => {
    const rules = rulesWith(undefined, deckOf('court', 'guard', 'red baron'))
    expect(['guard', 'red baron'].map((face) => pieceOf(rules, { face }).colour)).toEqual([PAPER, paint('red')])
  })

  test('take their shape from the look before their name', () => {
    const rules = rulesWith({ decks: { dice: { shape: 'card', noun: 'role' } } }, deckOf('dice', 'a', 'b'))
    expect([pieceOf(rules).shape, spokenName(pieceOf(rules))]).toEqual(['printed', 'face-down role'])
  })

  test('have the picture that is named like the face, and none of an object’s own members', () => {
    const rules = rulesWith({ pictures: { wolf: '/wolf.svg' } }, deckOf('roles', 'wolf', 'constructor'))
    expect(pieceOf(rules, { face: 'wolf' }).print?.picture).toBe('/api/v1/wolf.svg')
    expect(pieceOf(rules, { face: 'constructor' }).print).toBeUndefined()
  })

  test('are lettered in what can be read on their colour', () => {
    const isDarkInk = (name: string) => inkOn(paint(name)!) !== '#ffffff'
    expect(['yellow', 'white', 'gold', 'red', 'green', '#000080'].filter(isDarkInk)).toEqual([
      'yellow',
      'white',
      'gold',
    ])
  })

  test('are sorted for the eye, and keep their true positions', () => {
    const rules = rulesWith({ stacks: { hand: { sort: ['2H', 'QS'] } } }, { stacks: [stackRule('hand')] })
    const [hand] = spreadsOf(rules, at({ stacks: { hand: stackOf('10D', 'QS', '2H') } }))
    expect(hand!.cells.map((cell) => cell.at)).toEqual([2, 1, 0])
  })
})

test('once a card’s colour is known, only the numbers that it is not are still shown', () => {
  const look: Look = {
    marks: { is: { draw: 'known' }, not: { draw: 'ruled_out' } },
    values: { R: { title: 'red', colour: 'red' }, G: { title: 'green', colour: 'green' } },
  }
  const left = (marks: Record<string, unknown>) => ruledOut(marksOf(marks, look)).map(({ title }) => title)
  expect(left({ not: ['1', 'G'] })).toEqual(['1', 'green'])
  expect(left({ is: ['R'], not: ['1', 'G'] })).toEqual(['1'])
})

describe('the last round', () => {
  const drawn = (...given: Parameters<typeof lastRound>) =>
    lastRound(...given).map(({ seat, pieces }) => [seat, ...pieces.map(({ face, state }) => state.value ?? face)])

  test('has the shared cards and those that seats showed', () => {
    const rules = rulesWith({ recap: { lines: [], cards: 'last.board', seats: 'last.shown' } })
    const last = { board: ['QS'], shown: [null, ['2H', '10D'], null] }
    expect(drawn(rules, at({ vars: { last } }))).toEqual([
      [null, 'QS'],
      [1, '2H', '10D'],
    ])
    expect(drawn(rules, at({ vars: { last: null } }))).toEqual([])
  })

  test('has each seat’s dice', () => {
    const variables = [variableRule('roll', { per_seat: true })]
    const rules = rulesWith({ recap: { lines: [], seats: 'roll' } }, { ...deckOf('dice', 'die'), variables })
    expect(drawn(rules, at({ vars: { 'roll.0': [6, 1], 'roll.1': [], 'roll.2': [3] } }))).toEqual([
      [0, 6, 1],
      [2, 3],
    ])
  })
})
