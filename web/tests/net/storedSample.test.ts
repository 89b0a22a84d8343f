import { effectScope } from 'vue'
import { beforeEach, expect, onTestFinished, test } from 'vitest'
import { readReceipt } from '@/fairness/receipts'
import { browserKey } from '@/net/browserKey'
import { lastShown } from '@/slow/lastLook'
import { useSpeaker } from '@/sound/speaker'
import { createTalk } from '@/talk/talk'
import { fakeBrowser, snapshot } from '../fixtures'

const [ADA, BO] = ['u00000000000000ad', 'u00000000000000b0']
const [SECRET, PUBLIC] = ['5e'.repeat(32), '9b'.repeat(32)]

/** What released versions have left in players' browsers. Add to it, and change no entry. */
const RELEASED = {
  'facedown.key': `{"user":"${ADA}","secret":"${SECRET}","public":"${PUBLIC}"}`,
  [`facedown.receipt.g.${ADA}`]:
    '{"savedAt":1798761600000,"commitment":"c0","decks":"d0","entropy":"e0","bots":["b0"],"sightings":["s0"],"version":7}',
  'facedown.muted': 'true',
  'facedown.looked': '[["g seat.0",7]]',
  'facedown.talk.muted': `[["${BO}","Bo"]]`,
}

beforeEach(() => {
  fakeBrowser()
  for (const [key, value] of Object.entries(RELEASED)) localStorage.setItem(key, value)
})

test('a stored key still logs its user in', () => {
  expect(browserKey.get()).toEqual({ user: ADA, secret: SECRET, public: PUBLIC })
})

test('a stored receipt is still there to hold against the record', () => {
  const seen = { commitment: 'c0', decks: 'd0', entropy: 'e0', bots: ['b0'], sightings: ['s0'], version: 7 }
  expect(readReceipt('g', ADA)).toMatchObject(seen)
})

test('the sound stays off, a muted person stays muted, and a slow game is known as far as it was seen', () => {
  const scope = effectScope()
  onTestFinished(() => scope.stop())
  expect(useSpeaker().muted).toBe(true)
  expect(scope.run(() => createTalk('g'))!.isMuted({ id: BO, name: 'Bo' })).toBe(true)
  expect(lastShown(snapshot({ id: 'g', stream: 'seat.0' }))).toBe(7)
})
