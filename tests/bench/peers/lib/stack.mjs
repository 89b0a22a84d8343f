// Starts a peer's server (and its Postgres) in a scratch directory, and reads their cost from /proc.
import { execFileSync, fork, spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'

export const PEERS = ['facedown', 'bgio-memory', 'bgio-postgres', 'colyseus']
const here = (file) => fileURLToPath(new URL(file, import.meta.url))
const read = (file) => fs.readFileSync(file, 'utf8')
const run = (cmd, args, options) => execFileSync(cmd, args, { encoding: 'utf8', ...options }).trim()

const children = (pid) =>
  fs.readdirSync(`/proc/${pid}/task`).flatMap((tid) => read(`/proc/${pid}/task/${tid}/children`).match(/\d+/g) ?? [])

// CPU microseconds used so far by a process, its threads and its children.
export function cpuUs(pid) {
  let us = 0
  try {
    const stat = read(`/proc/${pid}/stat`).split(') ')[1].split(' ')
    us += (+stat[13] + +stat[14]) * 1e4 // children that have exited
    for (const tid of fs.readdirSync(`/proc/${pid}/task`))
      us += parseInt(read(`/proc/${pid}/task/${tid}/schedstat`)) / 1e3
    for (const child of children(pid)) us += cpuUs(child)
  } catch {
    // It exited while being read.
  }
  return us
}

// Microseconds the hypervisor has withheld from this machine: a run with much of it is suspect.
export const stealUs = () => read('/proc/stat').split(/\s+/)[8] * 1e4

// The memory of a process and its children as PSS, in which a page that several processes share counts once.
export const pssKb = (pid) =>
  children(pid).reduce((kb, child) => kb + pssKb(child), +read(`/proc/${pid}/smaps_rollup`).match(/^Pss:\s+(\d+)/m)[1])

function startPostgres(dir, port) {
  const bin = process.env.PG_BIN ?? run('pg_config', ['--bindir'])
  const user =
    process.getuid() === 0 ? { uid: +run('id', ['-u', 'postgres']), gid: +run('id', ['-g', 'postgres']) } : {}
  if (user.uid) fs.chownSync(dir, user.uid, user.gid)
  const data = path.join(dir, 'pg')
  const pg = (cmd, ...args) => run(path.join(bin, cmd), ['-D', data, ...args], { cwd: dir, ...user })
  pg('initdb', '-U', 'postgres', '-A', 'trust', '--no-sync')
  pg('pg_ctl', '-l', 'pg.log', '-o', `-h 127.0.0.1 -p ${port} -k ''`, '-w', 'start')
  return { pid: parseInt(read(path.join(data, 'postmaster.pid'))), stop: () => pg('pg_ctl', '-m', 'immediate', 'stop') }
}

// `facedown up` with all its children, NATS included, which is what its CPU and memory figures cover.
async function startFacedown(stack, dir, { kind, engines }) {
  const args = ['up', '--port', stack.port, '--data-dir', path.join(dir, 'data'), '--engines', engines]
  if (kind === 'endless_war') args.push('--game', here('../../endless_war.py'))
  const env = { ...process.env, FACEDOWN_RATE_LIMITS: 'false' }
  stack.server = spawn(process.env.FACEDOWN_BIN ?? 'facedown', args, { env, stdio: 'ignore' })
  const nameOf = (pid) => /serve[\0 ](\w+)/.exec(read(`/proc/${pid}/cmdline`))?.[1] ?? 'nats'
  stack.gc = async () => {}
  stack.parts = (cost = cpuUs) => {
    const parts = children(stack.server.pid).map((pid) => [nameOf(pid), cost(pid)])
    return [...parts, ['up', parts.reduce((rest, [, each]) => rest - each, cost(stack.server.pid))]]
  }
  stack.storedBytes = () => parseInt(run('du', ['-sb', path.join(dir, 'data', 'nats')]))
  stack.edgeSubscriptions = async () => {
    const metrics = await (await fetch(`http://127.0.0.1:${stack.port}/metrics`)).text()
    return +/^facedown_subscriptions\{.*service="edge".*\} (\S+)/m.exec(metrics)[1]
  }
  while (!(await fetch(`http://127.0.0.1:${stack.port}/readyz`).catch(() => ({}))).ok) {
    if (!stack.alive()) throw new Error('facedown did not start')
    await sleep(100)
  }
}

export async function startStack(peer, port, setup) {
  if (!PEERS.includes(peer)) throw new Error(`--peer must be one of ${PEERS.join(', ')}`)
  const family = peer.split('-')[0]
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'peer-bench-'))
  const env = { ...process.env, NODE_ENV: 'production', PORT: port }
  const stack = { port, client: await import(`../peers/${family}-client.mjs`) }
  process.on('exit', () => {
    stack.server?.kill(peer === 'facedown' ? 'SIGTERM' : 'SIGKILL')
    if (peer === 'facedown') run('sleep', ['2']) // its children are still writing to dir
    stack.postgres?.stop()
    fs.rmSync(dir, { recursive: true, maxRetries: 5 })
  })
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1))

  if (peer === 'bgio-postgres') {
    stack.postgres = startPostgres(dir, port + 1)
    env.PG_URL = `postgres://postgres@127.0.0.1:${port + 1}/postgres`
  }

  stack.alive = () => stack.server.exitCode === null && stack.server.signalCode === null
  stack.start = async () => {
    const execArgv = ['--expose-gc', '--import', here('hook.mjs')]
    stack.server = fork(here(`../peers/${family}-server.mjs`), {
      env,
      execArgv,
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    })
    stack.stderr = ''
    stack.server.stderr.on('data', (text) => (stack.stderr = (stack.stderr + text).slice(-4000)))
    stack.exited = once(stack.server, 'exit')
    await Promise.race([once(stack.server, 'message'), stack.exited])
    if (!stack.alive()) throw new Error(`server did not start: ${stack.stderr}`)
  }
  stack.parts = () => []
  stack.gc = async () => (stack.server.send('gc'), (await once(stack.server, 'message'))[0])
  stack.cpu = () => ({ server: cpuUs(stack.server.pid), db: stack.postgres ? cpuUs(stack.postgres.pid) : 0 })
  stack.open = () => stack.client.open(port, setup.kind)
  await (peer === 'facedown' ? startFacedown(stack, dir, setup) : stack.start())
  return stack
}
