import { expect, test, vi } from 'vitest'
import { computed, effectScope } from 'vue'
import type { Describe } from '@/history/log'
import type { GameEvent, Snapshot, Update } from '@/protocol'
import { useCatchUp } from '@/slow/catchUp'
import { noteShown } from '@/slow/lastLook'
import { useConnection } from '@/table/connection'
import { fakeBrowser, set, snapshot, socket, update } from '../fixtures'

const inWords: Describe = (event) => (event.type === 'set' ? [String(event.value)] : null)
const move = (version: number, seat: number, by = {}) =>
  update(version, [{ type: 'acted', seat, ...by } as GameEvent, set('n', version)])
const settle = () => vi.advanceTimersByTimeAsync(0)

async function opened(updates: Update[], { shown = 0, ...change }: Partial<Snapshot> & { shown?: number } = {}) {
  fakeBrowser((url) => {
    const after = Number(url.split('=')[1])
    return { base: snapshot({ version: after }), updates: updates.slice(after), next: null }
  })
  const game = snapshot({ version: updates.length, move_seconds: 3600, ...change })
  noteShown(game, shown)
  const connection = useConnection()
  connection.open('g')
  socket().accept()
  socket().say(game)
  const settled = computed(() => connection.latest!)
  const { missed, dismiss } = effectScope().run(() => useCatchUp(settled, inWords))!
  await settle()
  async function play(next: Update) {
    updates.push(next)
    socket().say(next)
    await settle()
  }
  return { lines: () => missed.value?.entries.flatMap(({ sentence }) => sentence), play, dismiss }
}

async function setHidden(hidden: boolean) {
  vi.stubGlobal('document', { hidden })
  dispatchEvent(new Event('visibilitychange'))
  await settle()
}

test('the last look is the later of what this browser showed and the player’s own move', async () => {
  const moves = [move(1, 1), move(2, 0), move(3, 1), move(4, 2)]
  expect((await opened(moves)).lines()).toEqual(['3', '4'])
  expect((await opened(moves, { shown: 1 })).lines()).toEqual(['3', '4'])
  expect((await opened(moves, { shown: 3 })).lines()).toEqual(['4'])
  expect((await opened(moves, { shown: 4 })).lines()).toBeUndefined()
})

test('a move that was made for the player is no look', async () => {
  const { lines } = await opened([move(1, 0), move(2, 0, { late: true }), move(3, 0, { by_bot: true })])
  expect(lines()).toEqual(['2', '3'])
})

test('a live game and a watcher get no summary', async () => {
  expect((await opened([move(1, 1)], { move_seconds: undefined })).lines()).toBeUndefined()
  expect((await opened([move(1, 1)], { you: { role: 'public', seat: null } })).lines()).toBeUndefined()
})

test('what a hidden page is sent is missed, and an own move puts the summary away', async () => {
  const { lines, play } = await opened([move(1, 0)])
  await play(move(2, 1))
  await setHidden(true)
  await play(move(3, 2))
  await setHidden(false)
  expect(lines()).toEqual(['3'])
  await play(move(4, 0))
  expect(lines()).toBeUndefined()
})

test('what happened while the socket was down is missed, and is told once', async () => {
  const updates = [move(1, 0)]
  const { lines, dismiss } = await opened(updates)
  socket().hangUp()
  updates.push(move(2, 1))
  await vi.advanceTimersByTimeAsync(2500)
  socket().accept()
  socket().say(updates[1]!)
  await settle()
  expect(lines()).toEqual(['2'])
  dismiss()
  await setHidden(false)
  expect(lines()).toBeUndefined()
})
