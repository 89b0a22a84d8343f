import { expect, test } from 'vitest'
import { labelAmong } from '@/games/generic/moves/captions'
import { fits, isSample, misfit, needingControls, readNumber } from '@/games/generic/moves/forms/forms'
import type { Form, FormField } from '@/protocol'

const number = (min: number, max: number, step = 1): FormField => ({ kind: 'number', min, max, step })
const formOf = (field: FormField): Form => ({ type: 'move', fields: { value: field } })

test.each<[FormField, unknown[], boolean]>([
  [number(40, 1000), [40, 65, 1000], true],
  [number(40, 44), [40, 44], true],
  [number(40, 40), [40], false],
  [number(10, 30, 10), [10, 20, 30], false],
  [number(1, 6), [5, 6], false],
  [number(1, 100), [100], true],
  [{ kind: 'choice', choices: ['a', 'b'] }, ['a'], false],
  [{ kind: 'choice', choices: [...Array(201).keys()] }, [0, 1], true],
  [{ kind: 'text', min: 1, max: 9 }, ['?'], true],
])('whether a form needs controls of its own: %#', (field, values, needs) => {
  const legal = values.map((value) => ({ type: 'move', value }))
  expect(needingControls([formOf(field)], legal).length > 0).toBe(needs)
})

test('an action that is listed beside a form is no sample of it', () => {
  const form = formOf({ kind: 'seat', choices: [1, 2] })
  expect([1, null].map((value) => isSample({ type: 'move', value }, form))).toEqual([true, false])
})

test('a list holds each choice at most as often as it is offered', () => {
  const field: FormField = { kind: 'cards', choices: ['a', 'a', 'b'], min: 2, max: 2 }
  expect(['aa', 'ba', 'bb', 'a'].map((letters) => fits([...letters], field))).toEqual([true, true, false, false])
})

test.each([
  [' 40 ', undefined],
  ['1,000', undefined],
  ['1 000', undefined],
  ['５０', undefined],
  ['39', 'The least is 40.'],
  ['1,005', 'The most is 1,000.'],
  ['42', 'It goes in steps of 5: try 40 or 45.'],
  ...['', '4,5', '45.5', '1e2', 'ten'].map((typed) => [typed, 'Type a whole number from 40 to 1,000.']),
])('what is said of the typed number %j', (typed, said) => {
  expect(misfit(readNumber(typed!), number(40, 1000, 5))).toBe(said)
})

test('a text is measured in characters, without the spaces round it', () => {
  const said = [' 🂡🂡 ', ' ', 'abc'].map((text) => misfit(text, { kind: 'text', min: 1, max: 2 }))
  expect(said).toEqual([undefined, 'Type something first.', 'That is 3 characters, and the most is 2.'])
})

test.each<[string[], number, string | undefined]>([
  [['Bet 20', 'Bet 1,000'], 1500, 'Bet 1,500'],
  [['Bet 20 of 200', 'Bet 1000 of 200'], 75, 'Bet 75 of 200'],
  [['Bet', 'Bet'], 75, 'Bet'],
  [['Bet 20', 'All in'], 1000, 'All in'],
  [['Bet 20', 'All in'], 75, undefined],
  [['Bet 20, keep 980', 'Bet 1,000, keep 0'], 75, undefined],
])('the samples %j give %d the label %s', (labels, to, label) => {
  const samples = [20, 1000].map((sample, at) => ({ action: { type: 'bet', to: sample }, label: labels[at] }))
  expect(labelAmong(samples, { type: 'bet', to })).toBe(label)
})
