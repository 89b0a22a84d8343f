import { beforeEach, expect, test, vi } from 'vitest'
import { useToasts } from '@/feedback/toasts'
import { backoff } from '@/net/backoff'
import { tabToken } from '@/net/tabToken'
import { useConnection } from '@/table/connection'
import { fakeBrowser, FakeSocket, phase, snapshot, socket, update } from '../fixtures'

const PLAY = { type: 'play_turn' }
let connection: ReturnType<typeof useConnection>

beforeEach(() => {
  fakeBrowser()
  connection = useConnection()
  connection.open('g')
  socket().accept()
  socket().say(snapshot())
})

function play() {
  connection.act(PLAY, 1)
  return socket().sent.at(-1)!
}

test.each(['talk', 'constructor', '__proto__'])('a message of the unknown type %s is ignored', (type) => {
  socket().say({ type, version: 9 })
  socket().say(update(2))
  expect([connection.latest?.version, FakeSocket.all.length]).toEqual([2, 1])
})

test('an update that comes twice is applied once', () => {
  const follower = vi.fn()
  connection.follow(follower)
  socket().say(update(2, [phase('war')]))
  socket().say(update(2, [phase('war')]))
  expect(connection.latest).toMatchObject({ version: 2, phase: 'war' })
  expect(follower).toHaveBeenCalledOnce()
})

test.each([update(3), { type: 'heartbeat', version: 2 }])(
  'a gap shown by $type resumes from the last version',
  (message) => {
    socket().say(message)
    expect(connection.latest?.version).toBe(1)
    expect(socket().url).toBe('ws://table.test/api/v1/games/g/ws?stream=s&after=1&seat=0&chat=true&catch_up=true')
  },
)

test('an unknown event fetches a snapshot', () => {
  socket().say({ ...update(2), events: [phase('war'), { type: 'earthquake' }] })
  expect(connection.latest?.phase).toBeNull()
  expect(FakeSocket.all.map(({ url }) => url.endsWith('/ws?chat=true'))).toEqual([true, true])
})

test('a move is pending until its update, and a double click sends it once', () => {
  const frame = play()
  play()
  expect(socket().sent).toEqual([{ type: 'action', id: frame.id, version: 1, action: PLAY }])
  socket().say(update(2))
  expect(connection.pending).toEqual(PLAY)
  socket().say(update(3, [], { action_id: frame.id as string }))
  expect([connection.pending, connection.answeredAt]).toEqual([null, 3])
})

test('an unlisted action does not hold up a move', () => {
  connection.tell({ type: 'pace', speed: 2 })
  expect(connection.pending).toBeNull()
  expect(play().action).toEqual(PLAY)
})

test('a pending move is sent again under its id after a reconnect', () => {
  const frame = play()
  socket().hangUp()
  expect(connection.state).toBe('down')
  vi.advanceTimersToNextTimer()
  socket().accept()
  expect(FakeSocket.all.map(({ sent }) => sent)).toEqual([[frame], [frame]])
  socket().say({ type: 'ack', action_id: frame.id, version: 2 })
  expect([connection.state, connection.pending]).toEqual(['open', null])
})

test('UNAVAILABLE is retried under the same id', () => {
  const frame = play()
  socket().say({ type: 'error', action_id: frame.id, code: 'UNAVAILABLE', message: 'Try again.' })
  vi.advanceTimersByTime(1000)
  expect(socket().sent).toEqual([frame, frame])
  expect(useToasts().toasts).toEqual([])
})

test('a move with no answer by the next heartbeat is sent again', () => {
  const frame = play()
  socket().say({ type: 'heartbeat', version: 1 })
  expect(socket().sent).toEqual([frame, frame])
})

test('a refused move is taken back with the server’s reason', () => {
  socket().say({ type: 'error', action_id: play().id, code: 'NOT_YOUR_TURN', message: 'It is Bo’s turn.' })
  expect(connection.pending).toBeNull()
  expect(useToasts().toasts).toMatchObject([{ message: 'It is Bo’s turn.' }])
})

test('one missed heartbeat is borne, but silence is noticed within 12 seconds', () => {
  vi.advanceTimersByTime(10_000)
  socket().say({ type: 'heartbeat', version: 1 })
  vi.advanceTimersByTime(10_000)
  expect(connection.state).toBe('open')
  vi.advanceTimersByTime(1900)
  expect(connection.state).toBe('down')
})

test.each([
  [4404, 'missing'],
  [4401, 'unauthenticated'],
])('close code %i is final', (code, state) => {
  socket().hangUp(code)
  vi.advanceTimersByTime(60_000)
  expect([connection.state, FakeSocket.all.length]).toEqual([state, 1])
})

test('a tab’s own login travels as a subprotocol', () => {
  tabToken.set('secret')
  connection.open('g')
  expect(socket().protocols).toEqual(['facedown', 'bearer.secret'])
})

test('the wait between attempts grows, varies and is bounded', () => {
  expect(backoff(3)).toBeGreaterThan(backoff(1))
  expect(backoff(5000)).toBeLessThanOrEqual(8000)
  expect(new Set([backoff(2), backoff(2), backoff(2)]).size).toBeGreaterThan(1)
})

test.each([
  ['a player', { role: 'player', seat: 0 }, true],
  ['a watcher', { role: 'public', seat: null }, false],
] as const)('after a long outage, whether %s tries again within two seconds', (_, you, soon) => {
  socket().say(snapshot({ you }))
  for (let failures = 0; failures < 8; failures++) {
    socket().hangUp()
    vi.advanceTimersToNextTimer()
  }
  const failed = socket()
  failed.hangUp()
  vi.advanceTimersByTime(2000)
  expect(socket() !== failed).toBe(soon)
})

test.each(['online', 'focus', 'visibilitychange'])('%s ends the wait, but does not revive a closed link', (type) => {
  socket().hangUp()
  dispatchEvent(new Event(type))
  expect(FakeSocket.all).toHaveLength(2)
  connection.close()
  dispatchEvent(new Event(type))
  expect(FakeSocket.all).toHaveLength(2)
})

test('a socket is replaced when the network comes back, and kept when the tab does', () => {
  dispatchEvent(new Event('visibilitychange'))
  expect(FakeSocket.all).toHaveLength(1)
  dispatchEvent(new Event('online'))
  expect(socket().url).toContain('after=1&seat=0&chat=true')
})

test.each([
  ['somebody else has acted', update(2, [{ type: 'acted', seat: 1 }]), [PLAY]],
  ['the seat has acted', update(2, [{ type: 'acted', seat: 0 }], { active: [1] }), []],
  ['the seat is asked anew', update(2, [{ type: 'ask', seats: [0] }]), []],
])('what is legal during a catch-up in which %s', (_, missed, legal) => {
  const follower = vi.fn()
  connection.follow(follower)
  socket().say({ ...missed, legal: [] })
  expect(connection.latest?.legal).toEqual(legal)
  expect(follower).toHaveBeenCalledWith({ ...missed, legal })
})
