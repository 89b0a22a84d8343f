import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { bytesToHex } from '@noble/hashes/utils.js'
import { beforeEach, expect, test, vi } from 'vitest'
import { useSession } from '@/account/session'
import { commitmentOf, draw, keyOf } from '@/fairness/chance'
import { readReceipt } from '@/fairness/receipts'
import type { GameRecord } from '@/fairness/record'
import { createSightingRecorder } from '@/fairness/sightings'
import { takeSeat } from '@/fairness/takeSeat'
import { judge } from '@/fairness/verdict'
import type { Card, GameEvent, Snapshot, Update } from '@/protocol'
import { applyUpdate } from '@/protocol/reducer'
import { fakeBrowser, snapshot } from '../fixtures'

type Game = { record: GameRecord; base: Snapshot; updates: Update[] }

const cwd = fileURLToPath(new URL('../../..', import.meta.url))
const games: Game[] = JSON.parse(
  execFileSync('.venv/bin/python', ['-m', 'tests.support.finished'], { cwd, maxBuffer: 2 ** 29, encoding: 'utf8' }),
)
const gameOf = (kind: string) => structuredClone(games.find(({ record }) => record.kind === kind)!)
const logIn = (id: string) => (useSession().user = { id, name: id })
const waiting = (change: Partial<Snapshot>) => snapshot({ status: 'waiting', ...change })

let stored: Map<string, string>
let joins: { entropy?: string; saved: string[] }[]

beforeEach(() => {
  stored = new Map()
  joins = []
  fakeBrowser((url, init) => {
    if (url.endsWith('/kinds')) return { kinds: games.map(({ record }) => ({ kind: record.kind, ...record.rules })) }
    joins.push({ ...JSON.parse(init.body as string), saved: [...stored.values()] })
    return snapshot()
  })
  vi.stubGlobal('localStorage', {
    get length() {
      return stored.size
    },
    key: (index: number) => [...stored.keys()][index],
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, value: string) => stored.set(key, value),
    removeItem: (key: string) => stored.delete(key),
  })
  logIn('p0')
})

/** Sits down as the recorded player did, and returns the receipt after `watch`. */
async function receiptOf(
  game: Game,
  watch = ({ base, updates }: Game) => updates.forEach(createSightingRecorder(base)),
) {
  await takeSeat({ ...game.base, you: { role: 'public', seat: null } })
  watch(game)
  return { ...readReceipt(game.base.id, 'p0')!, entropy: game.record.entropy[0]! }
}

const events = <Type>({ commands }: GameRecord, type: Type) =>
  commands.flatMap((command) => command.events).filter((event) => event.type === type) as Extract<
    GameEvent,
    { type: Type }
  >[]

test('the vector in the docs', () => {
  const seed = bytesToHex(Uint8Array.from({ length: 32 }, (_, index) => index))
  const key = keyOf(seed, ['Ada', 'é'])
  expect(commitmentOf(seed)).toBe('630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd')
  expect(bytesToHex(key)).toBe('528aac12119b5814b6b4f11ba8279ee7c4c37728827edc64ddc2c079af526f17')
  expect(draw(key, 0).shuffled([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])).toEqual([5, 3, 2, 0, 1, 9, 6, 8, 7, 4])
  expect([1, 2, 3, 4, 5].map((number) => draw(key, number).below(6) + 1)).toEqual([4, 1, 4, 6, 6])
})

test('the commitment and entropy are saved before they are sent, and a retry keeps both', async () => {
  await takeSeat(waiting({ commitment: 'first' }))
  await takeSeat(waiting({ commitment: 'second' }))
  const { entropy, saved } = joins[0]!
  expect(entropy).toMatch(/^[0-9a-f]{32}$/)
  expect(saved.map((each) => JSON.parse(each))).toMatchObject([{ commitment: 'first', entropy }])
  expect(joins[1]).toMatchObject({ entropy, saved })
})

test('two logins in one browser keep their receipts apart', async () => {
  await takeSeat(waiting({}))
  logIn('p1')
  await takeSeat(waiting({}))
  expect(['p0', 'p1'].map((user) => readReceipt('g', user)?.entropy)).toEqual(joins.map(({ entropy }) => entropy))
  expect(joins[0]!.entropy).not.toBe(joins[1]!.entropy)
})

test('the newest fifty receipts are kept', async () => {
  stored.set('something else', '1')
  for (let game = 0; game < 53; game++) {
    vi.advanceTimersByTime(1)
    await takeSeat(waiting({ id: `g${game}` }))
  }
  expect([stored.size, readReceipt('g2', 'p0'), stored.get('something else')]).toEqual([51, null, '1'])
  expect(readReceipt('g3', 'p0')).not.toBeNull()
})

test('a browser that stores nothing still sits down with entropy', async () => {
  vi.stubGlobal('localStorage', undefined)
  await takeSeat(waiting({}))
  expect(joins[0]!.entropy).toHaveLength(32)
})

test.each(['war', 'zing', 'splendor', 'goofspiel', 'liars_dice'])('an honest game of %s passes', async (kind) => {
  const game = gameOf(kind)
  const receipt = await receiptOf(game)
  const verdict = judge(game.record, 'p0', receipt)
  expect(verdict.findings.map(({ state }) => state)).toEqual(['passed', 'passed', 'passed', 'passed'])
  expect(receipt.sightings.length).toBeGreaterThan(10)
  expect(judge(game.record, undefined, null).title).toBe('Checked in part')
})

test.each(games.map(({ record }) => record.kind))('all that a seat saw of %s is found in the record', async (kind) => {
  const game = gameOf(kind)
  const { findings } = judge(game.record, 'p0', await receiptOf(game))
  expect(findings.filter(({ state }) => state === 'failed')).toEqual([])
})

test('reloads, gaps and a second tab raise no false alarm', async () => {
  const game = gameOf('zing')
  const receipt = await receiptOf(game, ({ base, updates }) => {
    const from = (start: number) => createSightingRecorder(updates.slice(0, start).reduce(applyUpdate, base))
    updates.slice(5, 30).forEach(from(5))
    updates.slice(20, 40).forEach(from(20))
    updates.slice(70).forEach(from(70))
  })
  expect(events(game.record, 'shuffle').length).toBeGreaterThan(1)
  expect(judge(game.record, 'p0', receipt).state).toBe('passed')
})

test('a bot that the host removed before the start raises no false alarm', async () => {
  const game = gameOf('war')
  const receipt = await receiptOf(game)
  const free = { seat: 1, user: null, bot: null, connected: true }
  game.record.commands[0]!.events.unshift(
    { type: 'seat', change: 'joined', seat: { ...free, user: { id: 'gone', name: 'Bot' }, bot: 'easy' } },
    { type: 'seat', change: 'removed', seat: free },
  )
  expect(judge(game.record, 'p0', { ...receipt, bots: [...receipt.bots, 'gone'] }).state).toBe('passed')
})

test('a game without chance says so', async () => {
  const game = gameOf('phantom_go')
  expect(judge(game.record, 'p0', await receiptOf(game)).title).toBe('Nothing was shuffled')
})

function swapFaces(one: { face?: string | null }, other: { face?: string | null }) {
  ;[one.face, other.face] = [other.face, one.face]
}

const OTHER = '00'.repeat(32)
const CHEATS: [string, string, (record: GameRecord) => unknown, string][] = [
  ['another seed', 'war', (r) => Object.assign(r, { seed: OTHER, commitment: commitmentOf(OTHER) }), 'committed to'],
  ['no seed', 'war', (r) => (r.seed = 'x'), 'no proper seed'],
  ['other entropy', 'war', (r) => (r.entropy[0] = 'x'), 'was not mixed in'],
  ['entropy for a bot', 'war', (r) => (r.entropy[1] = 'x'), 'no player gave'],
  ['entropy for nobody', 'war', (r) => r.entropy.push('x'), 'no player gave'],
  ['a bot made a person', 'war', (r) => events(r, 'seat').forEach(({ seat }) => (seat.bot = null)), 'A bot that sat'],
  ['decks in another order', 'war', (r) => r.rules.decks[0]!.faces.reverse(), 'The decks are not'],
  ['a stacked second deal', 'zing', (r) => swapFaces(...(events(r, 'shuffle')[1]!.cards as [Card, Card])), 'Shuffle 2'],
  ['a card changed in flight', 'war', (r) => (events(r, 'move')[0]!.cards[0]!.target!.face = '?'), 'not the one that'],
  ['a loaded die', 'liars_dice', (r) => (events(r, 'state')[2]!.value = 7), 'Roll 3'],
  ['a die without sides', 'liars_dice', (r) => (events(r, 'state')[0]!.sides = 0), 'do not fit'],
]

test.each(CHEATS)('%s fails', async (_, kind, cheat, text) => {
  const game = gameOf(kind)
  const receipt = await receiptOf(game)
  cheat(game.record)
  const verdict = judge(game.record, 'p0', receipt)
  expect(verdict.state).toBe('failed')
  expect(verdict.findings).toContainEqual({ state: 'failed', text: expect.stringContaining(text) })
})

test('an honest record of other cards than were shown fails', async () => {
  const game = gameOf('war')
  const draws = game.updates[20]!.events.filter((event) => event.type === 'move')
  swapFaces(draws[0]!.cards[0]!.target!, draws[1]!.cards[0]!.target!)
  const { findings } = judge(game.record, 'p0', await receiptOf(game))
  expect(findings.map(({ state }) => state)).toEqual(['passed', 'passed', 'passed', 'failed'])
})
