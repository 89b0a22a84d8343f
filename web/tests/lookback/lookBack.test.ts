import { expect, test, vi } from 'vitest'
import { effectScope } from 'vue'
import { useLookBack } from '@/lookback/lookBack'
import type { Update } from '@/protocol'
import { useConnection } from '@/table/connection'
import { acted, beforeStart, fakeBrowser, set, snapshot, socket, update } from '../fixtures'

const move = (version: number) => update(version, [acted, set('n', version)])
const aside = (version: number) => update(version, [set('marker', version)])

function looker(serve: (after: number) => Update[] | Promise<Update[]>) {
  const asked: string[] = []
  fakeBrowser(async (url) => {
    asked.push(url.split('?')[1]!)
    return { base: beforeStart, updates: await serve(Number(url.split('=')[1])), next: null }
  })
  vi.stubGlobal('document', { activeElement: null })
  const connection = useConnection()
  connection.open('g')
  socket().accept()
  socket().say(snapshot({ version: 4 }))
  const lookBack = effectScope().run(() =>
    useLookBack(
      () => connection.latest!,
      () => null,
    ),
  )!
  const versions = () => lookBack.past.value?.timeline.steps.map((step) => step.snapshot.version)
  return { lookBack, asked, versions }
}

test('a look back skips what is no move, and misses nothing that arrives while it loads or later', async () => {
  const { lookBack, asked, versions } = looker(() => {
    socket().say(move(5))
    return [move(1), move(2), aside(3), move(4)]
  })
  await Promise.all([lookBack.begin(), lookBack.begin()])
  socket().say(move(6))
  expect([versions(), lookBack.past.value?.from]).toEqual([[1, 2, 4, 5, 6], 0])
  await lookBack.end()
  await lookBack.begin()
  expect([lookBack.past.value?.from, asked]).toEqual([3, ['after=0']])
})

test('a look back fills a gap in its stream, and ends when the viewer gets another stream', async () => {
  let newest = 4
  const { lookBack, versions } = looker((after) => [1, 2, 3, 4, 5, 6].slice(after, newest).map(move))
  await lookBack.begin()
  socket().say(snapshot({ version: (newest = 6) }))
  await vi.advanceTimersByTimeAsync(0)
  expect(versions()).toEqual([1, 2, 3, 4, 5, 6])
  socket().say(snapshot({ stream: 'other' }))
  expect(lookBack.past.value).toBeNull()
})
