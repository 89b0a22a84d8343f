import { nextTick } from 'vue'
import type { Screen } from '@/games/screen'
import { fly, pause, stackElement } from './cardFlight'
import type { Animator } from './playback'

const SHUFFLE_MS = 360

/** Acts out events on the element that holds a game's table. */
export function createAnimator(stage: () => HTMLElement | null | undefined, screen: Screen): Animator {
  const stillness = matchMedia('(prefers-reduced-motion: reduce)')
  return {
    animated: () => !document.hidden && !stillness.matches,
    async perform(event, commit, pace) {
      const rate = pace * (screen.haste?.(event) ?? 1)
      // The event before this one may have drawn the very stacks that this one moves between.
      await nextTick()
      const felt = stage()
      if (felt && event.type === 'move') await fly(felt, event, commit, rate)
      else if (felt && event.type === 'turn') {
        await fly(felt, { source: event.stack, target: event.stack, cards: event.cards }, commit, rate)
      } else commit()

      const shuffled = felt && event.type === 'shuffle' && stackElement(felt, event.stack)
      if (shuffled) {
        const rotate = ['0deg', '-5deg', '5deg', '-3deg', '0deg']
        shuffled.animate({ rotate }, { duration: SHUFFLE_MS / rate, composite: 'add' })
      }
      const linger = screen.linger?.(event) ?? (shuffled ? SHUFFLE_MS : 0)
      if (linger) await pause(linger / rate)
    },
  }
}
