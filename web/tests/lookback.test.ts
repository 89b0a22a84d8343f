import { expect, test, vi } from 'vitest'
import { effectScope } from 'vue'
import { linesOf, thinned, told } from '@/course/lines'
import { courseOf } from '@/games/generic/course'
import { useLookingBack } from '@/lookback/looking'
import { serverNow } from '@/net/clock'
import type { GameEvent, Rules, Snapshot, Update } from '@/protocol'
import { createCues } from '@/sound/cues'
import { useConnection } from '@/table/connection'
import { fakeBrowser, snapshot, socket, update } from './fixtures'

const set = (name: string, value: number): GameEvent => ({ type: 'set', path: [name], value })
const acted: GameEvent = { type: 'acted', seat: 0 }
const move = (version: number) => update(version, [acted, set('n', version)])
const aside = (version: number) => update(version, [set('marker', version)])
const base = snapshot({ status: 'waiting', version: 0 })

function looker(serve: (after: number) => Update[] | Promise<Update[]>) {
  const asked: string[] = []
  fakeBrowser(async (url) => {
    asked.push(url.split('?')[1]!)
    return { base, updates: await serve(Number(url.split('=')[1])), next: null }
  })
  vi.stubGlobal('document', { activeElement: null })
  const connection = useConnection()
  connection.open('g')
  socket().accept()
  socket().say(snapshot({ version: 4 }))
  const looking = effectScope().run(() =>
    useLookingBack(
      () => connection.latest!,
      () => null,
    ),
  )!
  const versions = () => looking.past.value?.timeline.steps.map((step) => step.snapshot.version)
  return { looking, asked, versions }
}

test('a look back skips what is no move, and misses nothing that arrives while it loads or later', async () => {
  const { looking, asked, versions } = looker(() => {
    socket().say(move(5))
    return [move(1), move(2), aside(3), move(4)]
  })
  await Promise.all([looking.begin(), looking.begin()])
  socket().say(move(6))
  expect([versions(), looking.past.value?.from]).toEqual([[1, 2, 4, 5, 6], 0])
  await looking.end()
  await looking.begin()
  expect([looking.past.value?.from, asked]).toEqual([3, ['after=0']])
})

test('a look back fills a gap in its stream, and ends when the viewer gets another stream', async () => {
  let newest = 4
  const { looking, versions } = looker((after) => [1, 2, 3, 4, 5, 6].slice(after, newest).map(move))
  await looking.begin()
  socket().say(snapshot({ version: (newest = 6) }))
  await vi.advanceTimersByTimeAsync(0)
  expect(versions()).toEqual([1, 2, 3, 4, 5, 6])
  socket().say(snapshot({ stream: 'other' }))
  expect(looking.past.value).toBeNull()
})

test('the chart has a value for each move, and says its story in words', () => {
  const updates = [3, 9, 4].map((points, at) => update(at + 1, [acted, set('points.0', points)]))
  const value = ({ table }: Snapshot, seat: number) => Number(table.vars[`points.${seat}`] ?? 0)
  const lines = linesOf({ base, updates: [...updates, update(4), aside(5)] }, { title: 'Points', value })
  expect(told('Points', lines)).toBe(
    'Points over 2 moves. Ada: from 3 to 4; at most 9, after move 1. Bo: 0 throughout.',
  )
  const long = thinned(Array.from({ length: 2000 }, (_, at) => at))
  expect([long.length, long[0], long.at(-1), thinned([7])]).toEqual([80, 0, 1999, [7, 7]])
})

test('a plug-in charts what its scores came from, or else what set the seats apart, or nothing', () => {
  const own = (name: string) => ({ name, per_seat: true })
  const rules = { variables: [own('bid')], stacks: [own('hand'), own('cup')] } as Rules
  const stack = (count: number) => ({ count, cards: [] })
  const stacks = { 'hand.0': stack(1), 'hand.1': stack(1), 'cup.0': stack(2), 'cup.1': stack(0) }
  const title = (scores: number[] | null, table: Snapshot['table']) =>
    courseOf(rules, snapshot({ table, result: { winners: [0], reason: 'played', scores } }))?.title
  expect(title([2, 0], { stacks, vars: { 'bid.0': 5, 'bid.1': 6 } })).toBe('Cup')
  expect(title(null, { stacks, vars: { 'bid.0': 5, 'bid.1': 6 } })).toBe('Bid')
  expect(title(null, { stacks: {}, vars: { 'bid.0': 'high' } })).toBeUndefined()
})

test('only news is heard: nothing from before a reconnection, far behind, or hushed, except the end', () => {
  const heard: string[] = []
  const room = { play: (sound: string) => void heard.push(sound), newestVersion: () => 10, hushed: () => false }
  const cues = createCues({ captures: () => true }, room)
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
  room.hushed = () => true
  const end = snapshot({ result: { winners: [0], reason: 'played', scores: null } })
  expect([hear(10, 100), hear(10, 100, end)]).toEqual([[], ['end']])
})
