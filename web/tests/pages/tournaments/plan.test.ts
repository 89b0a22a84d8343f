import { expect, test } from 'vitest'
import { requestFor, usualPlan } from '@/pages/tournaments/plan'
import type { Kind } from '@/protocol'

const properties = { size: { type: 'integer', default: 9 }, observers: { type: 'boolean', default: true } }
const go = { kind: 'go', seat_counts: [1, 2], options: { properties } } as unknown as Kind

test('a tournament is live and has a clock, unless the organiser chooses otherwise', () => {
  expect(requestFor(go, usualPlan(go))).toMatchObject({ seats: 2, rounds: null, wait_seconds: 300 })
  expect(Object.keys(requestFor(go, usualPlan(go)).options!)).toEqual(['clock'])
})

test('a slow one leaves the time to sit down to the server, and only allowed options are sent', () => {
  const plan = { ...usualPlan(go), rated: true, values: { size: 13, observers: false } }
  plan.pace.mode = 'slow'
  expect(requestFor(go, plan).wait_seconds).toBeNull()
  expect(requestFor(go, plan).options).toEqual({ size: 13, move_seconds: 86400, rated: true })
  expect(requestFor({ ...go, unrated: true }, plan).options).not.toHaveProperty('rated')
})
