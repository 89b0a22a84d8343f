import { onScopeDispose, shallowRef } from 'vue'
import type { Describe } from '@/history/log'
import { fetchRecording } from '@/history/recording'
import { extended, type Timeline, timelineOf } from '@/history/timeline'
import type { Update } from '@/protocol'
import { useConnection } from '@/table/connection'

/** The viewer's own stream as a timeline. It is fetched when first wanted, and then grows with the game. */
export function useOwnHistory(gameId: string, describe: Describe) {
  const connection = useConnection()
  const timeline = shallowRef<Timeline | null>(null)
  const newest = () => timeline.value?.steps.at(-1)?.snapshot
  /** What the socket brought while a fetch was under way. */
  let heard: Update[] | null = null

  function absorb(updates: Update[]) {
    let version = newest()?.version ?? NaN
    const following = updates.filter((update) => update.version === version + 1 && ++version)
    if (timeline.value && following.length) timeline.value = extended(timeline.value, following, describe)
  }

  /** Fetches whatever is missing. */
  async function complete() {
    const held = newest()?.version
    if (held !== undefined && held >= (connection.latest?.version ?? 0)) return
    const meanwhile = (heard ??= [])
    try {
      const { base, updates } = await fetchRecording(gameId, undefined, held)
      if (base.stream !== connection.latest?.stream) return
      timeline.value ??= timelineOf({ base, updates: [] }, describe)
      absorb([...updates, ...meanwhile])
    } finally {
      heard = null
    }
  }

  onScopeDispose(
    connection.follow((message) => {
      if (message.type === 'update') {
        heard?.push(message)
        absorb([message])
      } else if (message.stream !== newest()?.stream) timeline.value = null
      // The user did not ask for this fetch, so a failure is not shown. The next look back tries again.
      else complete().catch(() => {})
    }),
  )
  return { timeline, complete }
}
