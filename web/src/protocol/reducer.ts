import type { Card, GameEvent, Snapshot, StackView, Step, Update } from './index'
import { marked, put, take, without } from './stacks'

type Path = (string | number)[]
type Stacks = Snapshot['table']['stacks']

function withPath<T>(node: T, path: Path, value: unknown, depth = 0): T {
  const key = path[depth]
  if (key === undefined) return value as T
  if (!Array.isArray(node)) {
    return { ...node, [key]: withPath((node as Record<string, unknown> | undefined)?.[key], path, value, depth + 1) }
  }
  const list = [...node]
  list[key as number] = withPath(list[key as number], path, value, depth + 1)
  return list as T
}

function stackIn(stacks: Stacks, name: string): StackView {
  const stack = stacks[name]
  if (!stack) throw new Error(`There is no stack ${name}.`)
  return stack
}

const withStacks = (snapshot: Snapshot, stacks: Stacks) => ({ ...snapshot, table: { ...snapshot.table, stacks } })

function withStack(snapshot: Snapshot, name: string, change: (stack: StackView) => StackView): Snapshot {
  const { stacks } = snapshot.table
  return withStacks(snapshot, { ...stacks, [name]: change(stackIn(stacks, name)) })
}

function withCard(snapshot: Snapshot, name: string, at: number, change: (card: Card) => Card): Snapshot {
  return withStack(snapshot, name, (stack) => ({
    ...stack,
    cards: stack.cards.map((card) => (card.at === at ? change(card) : card)),
  }))
}

function moved(snapshot: Snapshot, source: string | null, target: string | null, steps: Step[]): Snapshot {
  if (!steps.length) return snapshot
  const stacks = { ...snapshot.table.stacks }
  for (const step of steps) {
    if (source !== null) stacks[source] = take(stackIn(stacks, source), step.source ?? {})
    if (target !== null) stacks[target] = put(stackIn(stacks, target), step.target ?? {})
  }
  return withStacks(snapshot, stacks)
}

/**
 * Applies one event to a snapshot. Throws on an event that is unknown or does not fit. The caller then needs a fresh
 * snapshot.
 */
export function reduce(snapshot: Snapshot, event: GameEvent): Snapshot {
  switch (event.type) {
    case 'move':
      return moved(snapshot, event.source, event.target, event.cards)
    case 'turn':
      return moved(snapshot, event.stack, event.stack, event.cards)
    case 'shuffle':
      return withStack(snapshot, event.stack, (stack) => ({ ...stack, cards: event.cards }))
    case 'set':
      return withPath(snapshot, ['table', 'vars', ...event.path], event.value)
    case 'state':
      return withCard(snapshot, event.stack, event.at, (card) => withPath(card, ['state', ...event.path], event.value))
    case 'mark':
      return withCard(snapshot, event.stack, event.at, (card) => marked(card, event))
    case 'sight': {
      const stacks = without({ ...snapshot.table.stacks, ...event.table.stacks }, event.hidden)
      const vars = without({ ...snapshot.table.vars, ...event.table.vars }, event.hidden)
      return { ...snapshot, table: { stacks, vars } }
    }
    case 'phase':
      return { ...snapshot, phase: event.phase }
    case 'ask':
      return { ...snapshot, active: event.seats }
    case 'acted':
      return { ...snapshot, active: snapshot.active.filter((seat) => seat !== event.seat) }
    case 'end':
      return { ...snapshot, status: 'finished', result: event.result, active: [], timers: [] }
    case 'status':
      return { ...snapshot, status: event.status, active: event.status === 'waiting' ? [] : snapshot.active }
    case 'seat':
      return withPath(snapshot, ['seats', event.seat.seat], event.seat)
    case 'observer': {
      const others = snapshot.observers.filter((user) => user.id !== event.user.id)
      return { ...snapshot, observers: event.change === 'joined' ? [...others, event.user] : others }
    }
    case 'close_seats':
      return { ...snapshot, seats: event.seats, table: event.table }
    case 'timer': {
      const { kind, seat, seconds, ends_at } = event
      const others = snapshot.timers.filter((timer) => timer.kind !== kind || timer.seat !== seat)
      const timed = { ...snapshot, timers: ends_at === null ? others : [...others, { kind, seat, seconds, ends_at }] }
      return kind === 'clock' && seat !== null ? withPath(timed, ['clocks', seat], seconds) : timed
    }
    case 'announce':
    case 'pace':
      return snapshot
    default:
      throw new Error(`Unknown event ${JSON.stringify(event satisfies never)}`)
  }
}

/** Applies what an update says beyond its events, such as the version and the legal actions. */
export function conclude(snapshot: Snapshot, { version, at, status, active, legal, forms, guide }: Update): Snapshot {
  return { ...snapshot, version, updated_at: at, status, active, legal, forms, guide }
}

export function applyUpdate(snapshot: Snapshot, update: Update): Snapshot {
  return conclude(update.events.reduce(reduce, snapshot), update)
}
