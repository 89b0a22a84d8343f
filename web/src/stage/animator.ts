import { nextTick } from 'vue'
import type { Beat, Screen } from '@/games/screen'
import type { GameEvent, Update } from '@/protocol'
import { flightTime, fly, pause, stackElement } from './cardFlight'
import type { Animator } from './playback'

const SHUFFLE_MS = 360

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

  async function onBeat(event: GameEvent, commit: () => void, flight: number, until: number) {
    await nextTick()
    const [felt, move] = [stage(), flightOf(event)]
    if (felt && move) void fly(felt, move, commit, flightTime(move.cards.length) / flight)
    else commit()
    if (felt && event.type === 'shuffle') shake(felt, event.stack, flight)
    await pause(until - performance.now())
  }

  let last: { update: Update; until: number } | undefined

  /** Beats that overlap keep to the clock, so a slow device leaves some out and deals as quickly as any other. */
  function endOf({ flight, hold }: Beat, update: Update, speed: number): number {
    const start = flight > hold && last?.update === update ? last.until : performance.now()
    last = { update, until: start + hold / speed }
    return last.until
  }

  return {
    animated: () => !document.hidden && !stillness.matches,
    perform(event, commit, rate, scene) {
      const beat = screen.beat?.(event, scene)
      if (!beat) return inTurn(event, commit, rate * (screen.haste?.(event) ?? 1))
      const until = beat.hold && endOf(beat, scene.update, scene.speed)
      return until > performance.now() ? onBeat(event, commit, beat.flight / scene.speed, until) : commit()
    },
  }
}
