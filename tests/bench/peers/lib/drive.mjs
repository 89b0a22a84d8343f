// The closed loop, and the command line.
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { startStack } from './stack.mjs'

export { sleep }
export const round = (x, digits = 0) => +x.toFixed(digits)
export const percentile = (xs, p) => round(xs.toSorted((a, b) => a - b)[Math.floor((xs.length - 1) * p)] ?? NaN, 2)
export const isOver = (game) => game.seats[0].view.over
export const close = (game) => game.seats.forEach((seat) => seat.close())

// One move: waits until both players have seen it, returns the milliseconds to reach the opponent.
export async function step({ seats }) {
  const { seq, active } = seats[0].view
  const sent = performance.now()
  seats[active].move()
  const seen = await Promise.all(seats.map((seat) => seat.reach(seq + 1)))
  return seen[1 - active] - sent
}

export async function openMany(stack, count) {
  const games = []
  while (games.length < count)
    games.push(...(await Promise.all(Array.from({ length: Math.min(20, count - games.length) }, () => stack.open()))))
  return games
}

// Keeps every slot of `games` playing, with a new game when one ends, until load.stopped is set.
// With a period, each game moves once in so many milliseconds, and the games are spread evenly over it.
export function play(stack, games, period) {
  const load = { latencies: [], bytes: 0, finished: 0, errors: 0, stopped: false }
  const received = ({ seats }) => seats[0].bytes + seats[1].bytes
  const loop = async (i) => {
    for (let due = performance.now() + (period * i) / games.length; !load.stopped; due += period) {
      if (period) await sleep(Math.max(0, due - performance.now()))
      const before = received(games[i])
      const ms = await step(games[i])
      load.latencies.push(ms)
      load.bytes += received(games[i]) - before
      if (!isOver(games[i])) continue
      load.finished++
      close(games[i])
      games[i] = await stack.open()
    }
  }
  games.forEach((_, i) => loop(i).catch(() => load.errors++))
  return load
}

// Runs one of `modes` against one peer, prints one JSON line, and stops everything it started.
export async function main(modes) {
  const defaults = {
    peer: '',
    mode: Object.keys(modes)[0],
    games: '50',
    seconds: '10',
    rate: '0',
    kind: 'war',
    engines: '1',
    port: '21100',
    limit: '600',
  }
  const options = Object.fromEntries(Object.entries(defaults).map(([k, v]) => [k, { type: 'string', default: v }]))
  const { peer, mode, games, seconds, rate, kind, engines, port, limit } = parseArgs({ options }).values
  if (!modes[mode]) throw new Error(`--mode must be one of ${Object.keys(modes).join(', ')}`)
  const finish = (result, code) => {
    console.log(JSON.stringify({ peer, mode, ...result }))
    process.exit(code)
  }
  setTimeout(() => finish({ error: `no result in ${limit} s` }, 1), limit * 1000)
  finish(
    await modes[mode](await startStack(peer, +port, { kind, engines }), {
      games: +games,
      seconds: +seconds,
      rate: +rate,
    }),
    0,
  )
}
