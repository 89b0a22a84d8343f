import { describe, expect, test } from 'vitest'
import { instruction, shortfall } from '@/games/generic/moves/captions'
import { seatKey } from '@/games/generic/moves/keys'
import type { Action, Form, Guide, Look } from '@/protocol'
import { asked } from './tables'

const each = (type: string, field: string, ...values: unknown[]): Action[] =>
  values.map((value) => ({ type, [field]: value }))

describe('a field', () => {
  const touchable = (legal: Action[], look?: Look) => [...asked({ legal }, look).marks.value.keys()]
  const { at } = asked({})

  test('that names a card is a touch on it, in a shared stack before an open hand', () => {
    expect(touchable(each('play', 'card', '9S', '3H'))).toEqual([at('market', 0), at('hand.0', 2)])
  })

  test('that may name a card which is nowhere to be seen is a button', () => {
    const { marks, captions } = asked({ legal: each('play', 'card', '9S', 'AC') })
    expect([marks.value.size, captions()]).toEqual([0, ['Play: 9♠', 'Play: A♣']])
  })

  test('is a button if its card lies in a stack that is not drawn', () => {
    expect(touchable(each('play', 'card', 'KD'), { stacks: { market: { place: 'nowhere' } } })).toEqual([])
  })

  test('finds its position, square or seat', () => {
    const legal = [{ type: 'buy', at: 1 }, { type: 'plant', x: 0, y: 1 }, ...each('vote', 'seat', 2)]
    expect(touchable(legal, { actions: { buy: { fields: { at: { stack: 'market' } } } } })).toEqual([
      at('market', 1),
      'field/1,0',
      seatKey(2),
    ])
  })

  test('goes where the look says, whatever its name suggests', () => {
    const look: Look = { actions: { vote: { fields: { seat: { picks: 'position', stack: 'hand' } } } } }
    expect(touchable(each('vote', 'seat', 1), look)).toEqual([at('hand.0', 1)])
  })

  test('of options has buttons in the words of the look', () => {
    const look: Look = {
      actions: { play: { fields: { card: { picks: 'option' } } } },
      values: { KD: { title: 'The king' } },
    }
    expect(asked({ legal: each('play', 'card', 'KD', '9S') }, look).captions()).toEqual(['The king', '9♠'])
  })
})

describe('a move of two touches', () => {
  const march = (from: number[], to: number[]) => ({ type: 'march', from, to })
  const legal = [march([0, 0], [0, 1]), march([1, 0], [1, 1]), march([1, 0], [2, 0])]

  test('switches to another piece, marks where that can go, and is sent once', () => {
    const { touch, at, isNext, states, sent, left } = asked({ legal })
    expect([instruction(left.value), states('board')]).toEqual(['Choose a piece', ['open', 'open', undefined]])
    touch(at('board', 0))
    touch(at('board', 1))
    expect([0, 1, 2, 3, 4].filter((place) => isNext(at('board', place)))).toEqual([2, 4])
    touch(at('board', 4))
    touch(at('board', 2))
    expect(sent).toEqual([legal[1]])
  })

  test('outlives the moves of others while it leads somewhere', () => {
    const { touch, at, path, update } = asked({ legal })
    touch(at('board', 1))
    update({ legal: legal.slice(1) })
    expect(path.value).toEqual([at('board', 1)])
    update({ legal: legal.slice(0, 1) })
    expect(path.value).toEqual([])
  })
})

describe('a vote', () => {
  const legal = each('vote', 'seat', null, 1, 2)
  const look: Look = {
    actions: { vote: { label: 'Vote for {seat}', confirm: true, fields: { seat: { none: 'Vote for nobody' } } } },
  }

  test('is only prepared by a touch, which a second touch undoes', () => {
    const { touch, captions, sent } = asked({ legal }, look)
    touch(seatKey(1))
    touch(seatKey(2))
    expect(captions()).toEqual(['Vote for Cy'])
    touch(seatKey(2))
    expect([captions(), sent]).toEqual([['Vote for nobody'], []])
  })

  test('is worded by the guide before the look, and by its name without either', () => {
    expect(asked({ legal, guide: { labels: ['Abstain', null, null] } }, look).captions()).toEqual(['Abstain'])
    expect(asked({ legal }).captions()).toEqual(['Vote: nobody'])
  })

  test('that was prepared is not carried into another phase', () => {
    const { touch, path, update } = asked({ legal }, look)
    touch(seatKey(1))
    update({ phase: 'night' })
    expect(path.value).toEqual([])
  })
})

describe('a list', () => {
  const passing = (stack: string, choices: string[]) => ({
    forms: [{ type: 'pass', fields: { cards: { kind: 'cards', stack, choices, min: 2, max: 2 } } }] satisfies Form[],
    legal: each('pass', 'cards', choices.slice(0, 2)),
  })

  test('of seats is touched in any order, and waits to be confirmed', () => {
    const { touch, captions, ready, left, sent } = asked({ legal: each('send', 'team', [0, 1], [0, 2], [1, 2]) })
    touch(seatKey(2))
    expect(shortfall(left.value[0]!)).toBe('Choose 1 more player')
    touch(seatKey(0))
    expect([captions(), ready.value[0]!.action.team, sent]).toEqual([['Send 2 players'], [0, 2], []])
  })

  test('whose order counts is not touched', () => {
    expect(asked({ legal: each('send', 'team', [0, 1], [1, 0]) }).captions()).toEqual([
      'Send: Ada, Bo',
      'Send: Bo, Ada',
    ])
  })

  test('in a form drops any card that is touched again, and has no room for one too many', () => {
    const { touch, at, left } = asked(passing('hand.0', ['9S', '2H', '3H']))
    for (const position of [0, 1, 2]) touch(at('hand.0', position))
    expect(left.value[0]!.picked).toEqual({ cards: ['9S', '3H'] })
    touch(at('hand.0', 0))
    expect(left.value[0]).toMatchObject({ picked: { cards: ['3H'] }, missing: 1 })
  })

  test('takes one token from a heap for each touch', () => {
    const { touch, at, left } = asked(passing('bank', ['gold', 'tin', 'gold']))
    touch(at('bank', 2))
    touch(at('bank', 2))
    expect(left.value[0]!.picked).toEqual({ cards: ['gold', 'gold'] })
  })

  test('outlives a refusal, but not its answer', () => {
    const asking = passing('hand.0', ['9S', '2H', '3H'])
    const { touch, at, path, pending, refuse, update } = asked(asking)
    touch(at('hand.0', 0))
    Object.assign(pending, { value: asking.legal[0] })
    refuse()
    expect(path.value).toHaveLength(1)
    update({ legal: [], forms: [] })
    update(asking)
    expect(path.value).toEqual([])
  })
})

describe('the guide', () => {
  test('leads from a card to the hints that point at it, and previews one before it is sent', () => {
    const legal = ['H', '9', '2'].map((about) => ({ type: 'hint', seat: 1, about }))
    const touches = [[0, 1], [0, 2], [1]].map((all) => all.map((at): [string, number] => ['hand.1', at]))
    const { touch, at, states, captions, wished, sent } = asked({ legal, guide: { touches } })
    touch(at('hand.1', 0))
    expect([captions(), states('hand.1')]).toEqual([
      ['Hint: H', 'Hint: 9'],
      ['previewed', 'previewed', 'open'],
    ])
    wished.value = legal[1]
    expect(states('hand.1')).toEqual(['previewed', 'open', 'previewed'])
    touch(at('hand.1', 2))
    expect([captions(), sent]).toEqual([['Hint: 9'], []])
  })

  test('puts a barred action where it would have been, so the touch does not make the other', () => {
    const guide: Guide = { barred: { discard: 'Not now.', hint: 'None left.' } }
    const { touch, at, barredActions, sent } = asked({ legal: each('play', 'card', '3H'), guide })
    expect(barredActions.value.map(({ why }) => why)).toEqual(['None left.'])
    touch(at('hand.0', 2))
    expect([barredActions.value.map(({ why }) => why), sent]).toEqual([['Not now.'], []])
  })

  test('says why a card cannot be played', () => {
    const guide = { prompt: 'Your turn: follow.' }
    const { touch, at, states, note } = asked({ legal: each('play', 'card', '2H', '3H'), guide })
    expect(states('hand.0')).toEqual(['barred', 'open', 'open'])
    touch(at('hand.0', 0))
    expect(note.value).toEqual(['Follow.'])
  })
})

describe('an arrangement on a board', () => {
  const pieces = ['9S', '2H', '3H']
  const forms: Form[] = [
    { type: 'deploy', fields: { pieces: { kind: 'arrangement', choices: pieces, min: 2, max: 2 } } },
  ]
  const squares = [[0, 1].map((x): [number, number] => [x, 1])]
  const deploying = () =>
    asked(
      { forms, legal: each('deploy', 'pieces', pieces.slice(1)) },
      { actions: { deploy: { fields: { pieces: { stack: 'board', squares } } } } },
    )

  test('starts at random', () => {
    const starts = Array.from({ length: 40 }, () => String(deploying().arrangement.value.value))
    expect(new Set(starts).size).toBeGreaterThan(1)
  })

  test('is drawn on its squares, swaps two pieces, and outlives the moves of others', () => {
    const { touch, at, shown, arrangement, update } = deploying()
    const drawn = (stack: string) => shown.value.table.stacks[stack]!.cards.map(({ face }) => face)
    const [first, second] = arrangement.value.value!
    const [spare] = drawn('hand.0')
    expect([first, second, spare].sort()).toEqual(pieces.toSorted())
    touch(at('board', 3))
    update({ forms: structuredClone(forms) })
    touch(at('board', 4))
    expect(drawn('board').slice(2)).toEqual([second, first])
    touch(at('hand.0', 0))
    touch(at('board', 3))
    expect([arrangement.value.value, drawn('hand.0')]).toEqual([[spare, first], [second]])
  })
})
