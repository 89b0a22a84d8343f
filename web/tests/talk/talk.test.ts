import { effectScope, type EffectScope } from 'vue'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { useOwnAccount } from '@/account/ownAccount'
import { useSession } from '@/account/session'
import type { ChatChannel, ChatMessage, Say } from '@/protocol'
import { useBlocks } from '@/people/blocks'
import { useKinds } from '@/kinds/kinds'
import { useConnection } from '@/table/connection'
import { createTalk, type Talk } from '@/talk/talk'
import { fakeBrowser, phase, set, snapshot, socket, update } from '../fixtures'

const [ADA, BO] = [
  { id: 'u0', name: 'Ada' },
  { id: 'u1', name: 'Bo' },
]
const open = (name: string): ChatChannel => ({ name, label: name, can_write: true })
const shut = (name: string): ChatChannel => ({ name, label: name, can_write: false, reason: 'Not now.' })
const DAY = [open('table'), shut('wolves')]
const NIGHT = [shut('table'), open('wolves')]

let server: { on: boolean; messages: ChatMessage[]; channels: ChatChannel[]; posts: Say[]; fetches: number }
/** Stands between the server and its next answers. */
let deliver: (answer: object) => object | Promise<object>
let scope: EffectScope
let talk: Talk

function store(text: string, change: Partial<ChatMessage> = {}): ChatMessage {
  const count = server.messages.length + 1
  const at = new Date(count * 1000).toISOString()
  server.messages.push({ id: `m${count}`, at, user: BO, seat: 1, channel: 'table', text, ...change })
  return server.messages.at(-1)!
}

function serve(url: string, { method, body }: RequestInit) {
  if (url.endsWith('/kinds')) return { kinds: [], chat: server.on }
  if (url.includes('/me/blocks')) return { users: [] }
  if (url.endsWith('/me')) return { user: ADA, muted: false }
  if (method === 'GET') {
    server.fetches++
    return deliver({ messages: [...server.messages], channels: server.channels })
  }
  const said: Say = JSON.parse(body as string)
  server.posts.push(said)
  const earlier = server.messages.find(({ id }) => id === said.id)
  return deliver(earlier ?? store(said.text, { id: said.id!, user: ADA, channel: said.channel }))
}

const settle = () => vi.advanceTimersByTimeAsync(2000)
const hear = (message: ChatMessage) => socket().say({ type: 'chat', ...message })
const texts = () => talk.messages.map(({ text }) => text)

async function loadPage() {
  scope?.stop()
  scope = effectScope()
  await useKinds().load()
  talk = scope.run(() => createTalk('g'))!
  useConnection().open('g')
  socket().accept()
  socket().say(snapshot())
  await settle()
}

async function turnTo(channels: ChatChannel[]) {
  const version = useConnection().latest!.version + 1
  server.channels = channels
  socket().say(update(version, [phase(`phase ${version}`)]))
  await settle()
}

beforeEach(async () => {
  server = { on: true, messages: [], channels: DAY, posts: [], fetches: 0 }
  deliver = (answer) => answer
  fakeBrowser(serve)
  useSession().user = ADA
  await loadPage()
})
afterEach(() => scope.stop())

test('a message is shown once, though the answer, the socket and history all bring it', async () => {
  await talk.send('Hello')
  hear(server.messages[0]!)
  await turnTo(DAY)
  expect(texts()).toEqual(['Hello'])
})

/** Drops the socket, and returns the history that the server has when it comes back. */
async function missSomething() {
  socket().hangUp()
  store('Missed')
  await settle()
  socket().accept()
  socket().say({ type: 'heartbeat', version: 1 })
  server.fetches = 0
  return { messages: [...server.messages], channels: server.channels }
}

test('what was said while the socket was down comes with the socket, and is unread but not news', async () => {
  const chat = await missSomething()
  socket().say({ type: 'chat_history', chat })
  await vi.advanceTimersByTimeAsync(20_000)
  expect([texts(), talk.unread, talk.news, server.fetches]).toEqual([['Missed'], 1, [], 0])
})

test('it is fetched if the socket leaves it out', async () => {
  await missSomething()
  socket().say({ type: 'chat_history' })
  await settle()
  expect(texts()).toEqual(['Missed'])
})

test('it is fetched if the socket never tells of it', async () => {
  await missSomething()
  await vi.advanceTimersByTimeAsync(9000)
  expect(texts()).toEqual(['Missed'])
})

test('history that the socket brings late replaces neither a newer message nor newer channels', async () => {
  const chat = await missSomething()
  hear(store('Later'))
  await turnTo(NIGHT)
  socket().say({ type: 'chat_history', chat })
  await settle()
  expect([texts(), talk.channels]).toEqual([['Missed', 'Later'], NIGHT])
})

test('a message that overtakes slow history is kept', async () => {
  deliver = (answer) => new Promise((resolve) => setTimeout(resolve, 3000, answer))
  store('First')
  await turnTo(DAY)
  hear(store('Second'))
  await settle()
  expect(texts()).toEqual(['First', 'Second'])
})

test('channels are fetched after a change of sight, and not after any move', async () => {
  server.channels = NIGHT
  socket().say(update(2, [set('score', 1)]))
  await settle()
  expect(talk.channels).toEqual(DAY)
  socket().say(update(3, [{ type: 'sight', table: { stacks: {}, vars: {} }, hidden: [] }]))
  await settle()
  expect(talk.channels).toEqual(NIGHT)
})

test('a run of phases costs two fetches', async () => {
  server.fetches = 0
  for (let version = 2; version < 10; version++) {
    socket().say(update(version, [phase(`phase ${version}`)]))
    await vi.advanceTimersByTimeAsync(10)
  }
  await settle()
  expect(server.fetches).toBe(2)
})

test('the unread count survives a reload, and leaves out own and muted messages', async () => {
  hear(store('Read'))
  talk.markRead()
  hear(store('Unread'))
  hear(store('Own', { user: ADA }))
  hear(store('Noise', { user: { id: 'u2', name: 'Cy' } }))
  talk.toggleMute({ id: 'u2', name: 'Cy' })
  await loadPage()
  expect([texts(), talk.unread]).toEqual([['Read', 'Unread', 'Own'], 1])
})

test('a muted person makes no news, and unmuting brings their messages back', () => {
  talk.toggleMute(BO)
  hear(store('Noise'))
  expect([texts(), talk.news, talk.speakers.length]).toEqual([[], [], 1])
  talk.toggleMute(BO)
  expect(texts()).toEqual(['Noise'])
})

test('damaged storage counts as empty', async () => {
  localStorage.setItem('facedown.talk.muted', '{"half')
  store('Hello')
  await loadPage()
  expect(texts()).toEqual(['Hello'])
})

test.each(['', 'Eat Bo'])('at daybreak a wolf who has typed "%s" is not moved to the table', async (typed) => {
  await turnTo(NIGHT)
  expect(talk.target?.name).toBe('wolves')
  talk.draft = typed
  await turnTo(DAY)
  talk.draft += ' next'
  await talk.send()
  await talk.send('Yes')
  expect([talk.target?.name, talk.notice, talk.draft, server.posts]).toEqual([
    'wolves',
    'Not now.',
    `${typed} next`,
    [],
  ])
  expect(talk.choices.map(({ name }) => name)).toEqual(['table', 'wolves'])
})

test('a channel that is taken away stays the target, closed', async () => {
  await turnTo(NIGHT)
  await turnTo([open('table')])
  expect([talk.target?.name, talk.closed]).toEqual(['wolves', 'You cannot write here now.'])
})

test('a half-typed message keeps its channel at nightfall', async () => {
  talk.draft = 'I am no wolf'
  await turnTo(NIGHT)
  expect([talk.target?.name, talk.closed]).toEqual(['table', 'Not now.'])
})

test('a failed send keeps the text, and is repeated under the same id', async () => {
  deliver = () => ({ code: 'UNAVAILABLE', message: 'Away.' })
  talk.draft = 'Hello'
  await talk.send()
  await settle()
  expect([talk.draft, talk.problem]).toEqual(['Hello', 'Away.'])
  deliver = (answer) => answer
  await talk.send()
  expect([talk.draft, talk.problem, server.messages.length]).toEqual(['', '', 1])
})

test('a double tap says a phrase once, and a later tap says it again', async () => {
  await Promise.all([talk.send('Oops'), talk.send('Oops')])
  await talk.send('Oops')
  expect(texts()).toEqual(['Oops'])
  await settle()
  await talk.send('Oops')
  expect(texts()).toEqual(['Oops', 'Oops'])
})

test('what is typed while a message is on its way stays', async () => {
  talk.draft = 'One'
  const sending = talk.send()
  talk.draft += ' two'
  await sending
  expect([texts(), talk.draft]).toEqual([['One'], 'two'])
})

test('the limit counts characters, and a longer draft is kept unsent', async () => {
  talk.draft = '🐺'.repeat(502)
  await talk.send()
  expect([talk.notice, server.posts]).toEqual([expect.stringContaining('Too long by 2'), []])
  talk.draft = '🐺'.repeat(500)
  await talk.send()
  expect(server.posts).toHaveLength(1)
})

test('where talk is off, none is fetched', async () => {
  Object.assign(server, { on: false, fetches: 0 })
  await loadPage()
  expect([talk.offered, server.fetches]).toEqual([false, 0])
})

test('a block hides at once what that person has said', async () => {
  hear(store('Play me'))
  expect(texts()).toEqual(['Play me'])
  await useBlocks().block(BO)
  expect([texts(), talk.unread]).toEqual([[], 0])
})

test('a removed message is no news, and history that was on its way does not bring it back', async () => {
  const rude = store('Rude')
  hear(rude)
  socket().say({ type: 'chat_removed', id: rude.id })
  expect([texts(), talk.news, talk.unread]).toEqual([[], [], 0])
  await turnTo(DAY)
  expect(texts()).toEqual([])
})

test('a user who is muted while the panel is open is told why they cannot write', async () => {
  server.channels = [shut('table')]
  useOwnAccount().me = { user: ADA, admin: false, muted: true, has_recovery_code: false, admin_logins: [] }
  await settle()
  expect(talk.notice).toBe('Not now.')
})
