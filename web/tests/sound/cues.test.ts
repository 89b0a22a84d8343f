import { expect, test, vi } from 'vitest'
import { serverNow } from '@/net/clock'
import { createCues } from '@/sound/cues'
import { fakeBrowser, set, snapshot, update } from '../fixtures'

test('only news is heard: nothing from before a reconnection, far behind, or silenced, except the end', () => {
  const heard: string[] = []
  const dependencies = {
    play: (sound: string) => void heard.push(sound),
    newestVersion: () => 10,
    silenced: () => false,
  }
  const cues = createCues({ captures: () => true }, dependencies)
  function hear(version: number, age: number, after = snapshot()) {
    const made = update(version, [set('a', 1), set('b', 1)], { at: new Date(serverNow() - age).toISOString() })
    cues.arrived(made)
    made.events.forEach((event) => cues.shown(event, made))
    cues.settled(made, snapshot({ active: [1] }), after)
    return heard.splice(0)
  }
  fakeBrowser()
  cues.connected()
  vi.advanceTimersByTime(1000)
  expect([hear(10, 100), hear(10, 2000), hear(2, 100)]).toEqual([['capture', 'turn'], [], []])
  dependencies.silenced = () => true
  const end = snapshot({ result: { winners: [0], reason: 'played', scores: null } })
  expect([hear(10, 100), hear(10, 100, end)]).toEqual([[], ['end']])
})
