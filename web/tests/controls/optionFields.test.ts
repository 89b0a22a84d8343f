import { expect, test } from 'vitest'
import { chosenOptions, fieldsOf } from '@/controls/optionFields'

test('options become fields, and only changed ones are sent', () => {
  const fields = fieldsOf({
    $defs: { Clock: { title: 'Clock', properties: { initial: { type: 'number', title: 'Initial' } } } },
    properties: {
      target: { type: 'integer', title: 'Target', default: 101 },
      size: { enum: [9, 13], title: 'Size', default: 9 },
      observers: { type: 'boolean', title: 'Observers', default: false },
      clock: { anyOf: [{ $ref: '#/$defs/Clock' }, { type: 'null' }], default: null },
    },
  })
  expect(fields.map(({ label, input }) => `${label} ${input}`)).toEqual([
    'Target number',
    'Size select',
    'Observers checkbox',
    'Clock: initial number',
  ])
  expect(chosenOptions(fields, { target: 0, size: 9, 'clock.initial': 60 })).toEqual({
    target: 0,
    clock: { initial: 60 },
  })
  expect(chosenOptions(fields, { 'clock.initial': '' })).toEqual({})
})
