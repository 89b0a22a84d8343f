import { nextTick } from 'vue'
import type { Beat, Screen } from '@/games/screen'
import type { GameEvent } from '@/protocol'
import { flightTime, fly, pause, stackElement } from './cardFlight'
import type { Animator } from './playback'

const SHUFFLE_MS = 360
/** A longer gap since the last beat means that the table was at rest. */
const MOST_MADE_UP_MS = 120

function flightOf(event: GameEvent) {
  if (event.type === 'turn') return { source: event.stack, target: event.stack, cards: event.cards }
  return event.type === 'move' ? event : null
}

/** Returns whether the stack is drawn. */
function shake(felt: HTMLElement, stack: string, duration: number): boolean {
  const rotate = ['0deg', '-5deg', '5deg', '-3deg', '0deg']
  return Boolean(stackElement(felt, stack)?.animate({ rotate }, { duration, composite: 'add' }))
}

/** Acts out events on the element that holds a game's table. */
export function createAnimator(stage: () => HTMLElement | null | undefined, screen: Screen): Animator {
  const stillness = matchMedia('(prefers-reduced-motion: reduce)')

  async function inTurn(event: GameEvent, commit: () => void, rate: number) {
    // The event before this one may have drawn the very stacks that this one moves between.
    await nextTick()
    const [felt, move] = [stage(), flightOf(event)]
    if (felt && move) await fly(felt, move, commit, rate)
    else commit()
    const shaken = felt && event.type === 'shuffle' && shake(felt, event.stack, SHUFFLE_MS / rate)
    const linger = screen.linger?.(event) ?? (shaken ? SHUFFLE_MS : 0)
    if (linger) await pause(linger / rate)
  }

  /** When the last beat was to end. Drawing takes time too, and the next beat makes up for it. */
  let due = 0

  async function onBeat(event: GameEvent, commit: () => void, { flight, hold }: Beat, speed: number) {
    const move = flightOf(event)
    if (!hold) return commit()
    const now = performance.now()
    due = (now - due < MOST_MADE_UP_MS ? Math.min(now, due) : now) + hold / speed
    if (due <= now) return commit()
    await nextTick()
    const felt = stage()
    if (felt && move) void fly(felt, move, commit, (speed * flightTime(move.cards.length)) / flight)
    else commit()
    if (felt && event.type === 'shuffle') shake(felt, event.stack, flight / speed)
    await pause(due - performance.now())
  }

  return {
    animated: () => !document.hidden && !stillness.matches,
    perform(event, commit, rate, scene) {
      const beat = screen.beat?.(event, scene)
      if (beat) return onBeat(event, commit, beat, scene.speed)
      return inTurn(event, commit, rate * (screen.haste?.(event) ?? 1))
    },
  }
}
