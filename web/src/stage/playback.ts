import { computed, ref, shallowRef } from 'vue'
import type { Scene } from '@/games/screen'
import type { GameEvent, Snapshot, Update } from '@/protocol'
import { conclude, reduce } from '@/protocol/reducer'

/** With more updates than this waiting, animations are skipped, since nobody would sit through them at any speed. */
const HOPELESSLY_BEHIND = 10

export interface Animator {
  /** Whether anyone is looking, and wants motion. */
  animated(): boolean
  /**
   * Calls `commit` at the moment when the table should change, and resolves once the event has been seen. `rate` is the
   * viewer's `speed`, raised to catch up. It returns nothing if the event took no time.
   */
  perform(event: GameEvent, commit: () => void, rate: number, scene: Scene & { speed: number }): Promise<void> | void
  onEvent?(event: GameEvent, before: Snapshot, update: Update): void
  onSettled?(update: Update, before: Snapshot, after: Snapshot): void
}

/** The shown snapshot, which follows the updates one event at a time. */
export function createPlayback(start: Snapshot, animator: Animator) {
  const shown = shallowRef(start)
  /** The snapshot as of the last whole update, so that what is derived from it does not flicker between events. */
  const settled = shallowRef(start)
  const speed = ref(1)
  const running = shallowRef<Update[] | null>(null)

  async function run(queue: Update[]) {
    running.value = queue
    const current = () => running.value === queue
    for (let update = queue.shift(); update; update = queue.shift()) {
      for (const event of update.events) {
        const commit = committer(event, update, current)
        if (animator.animated() && queue.length <= HOPELESSLY_BEHIND) {
          // One waiting update is normal: a bot answers while our own move is still in the air.
          const rate = speed.value * Math.max(1, queue.length)
          const seen = animator.perform(event, commit, rate, { update, waiting: queue, speed: speed.value })
          // Every `await` lets the table be drawn anew, and one update can set dozens of variables.
          if (seen) await seen
          if (!current()) return
        } else {
          commit()
        }
      }
      const before = settled.value
      settled.value = shown.value = conclude(shown.value, update)
      animator.onSettled?.(update, before, settled.value)
    }
    running.value = null
  }

  function committer(event: GameEvent, update: Update, current: () => boolean) {
    return () => {
      if (!current()) return
      const before = shown.value
      shown.value = reduce(before, event)
      animator.onEvent?.(event, before, update)
    }
  }

  function enqueue(update: Update) {
    if (running.value) running.value.push(update)
    else void run([update])
  }

  /** Shows this snapshot at once, and forgets whatever was still to be played. */
  function jump(snapshot: Snapshot) {
    running.value = null
    settled.value = shown.value = snapshot
  }

  return { shown, settled, speed, animating: computed(() => running.value !== null), enqueue, jump }
}
