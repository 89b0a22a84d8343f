import { watch } from 'vue'
import { useWholeRecording } from '@/history/recording'
import { useConnection } from '@/table/connection'
import { opensAsReplay } from './bookmark'

/** On a link to a replay, fetches the recording and the replay's script while the game's screen is still loading. */
export function useReplayPrefetch() {
  const connection = useConnection()
  const recordings = useWholeRecording()

  watch(
    () => connection.latest,
    (game, before) => {
      if (before || !game || !opensAsReplay(game)) return
      // The replay asks for both again, and says what has failed.
      recordings.of(game.id, game.version).catch(() => {})
      import('./GameReplay.vue').catch(() => {})
    },
  )
}
