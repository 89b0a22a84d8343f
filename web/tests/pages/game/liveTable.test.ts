import { expect, test, vi } from 'vitest'
import { effectScope } from 'vue'
import { useLiveTable } from '@/pages/game/liveTable'
import { pause } from '@/stage/cardFlight'
import type { Animator } from '@/stage/playback'
import { useConnection } from '@/table/connection'
import { fakeBrowser, phase, snapshot, socket, update } from '../../fixtures'

const animator: Animator = {
  animated: () => true,
  async perform(_event, commit) {
    commit()
    await pause(100)
  },
}

test('nothing is legal from sending a move until its update has been shown', async () => {
  fakeBrowser(() => ({ base: snapshot(), updates: [], next: null }))
  const connection = useConnection()
  connection.open('g')
  socket().accept()
  socket().say(snapshot())
  const { table } = effectScope().run(() => useLiveTable(snapshot(), { table: {} }, animator))!
  table.act(table.legal.value[0]!)
  expect(table.legal.value).toEqual([])
  socket().say(update(2, [phase('war')], { action_id: socket().sent[0]!.id as string }))
  expect([table.pending.value, table.legal.value]).toEqual([null, []])
  await vi.advanceTimersByTimeAsync(100)
  expect(table.legal.value).toEqual([{ type: 'play_turn' }])
})
