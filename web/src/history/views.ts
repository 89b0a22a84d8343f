import type { Describe } from './log'
import { fetchRecording, useWholeRecording, type View } from './recording'
import { inStepWith, type Timeline, timelineOf } from './timeline'

/** Gives any view of a finished game, each fetched once. A step is the same moment in all of them. */
export function viewsOf(gameId: string, describe: Describe) {
  const recordings = useWholeRecording()
  const loaded = new Map<View, Timeline>()

  async function load(view: View): Promise<Timeline> {
    const known = loaded.get(view)
    if (known) return known
    const [recording, whole] = await Promise.all(
      view === 'all' ? [recordings.of(gameId), null] : [fetchRecording(gameId, view), load('all')],
    )
    const own = timelineOf(recording, describe)
    const timeline = whole ? inStepWith(whole, own) : own
    loaded.set(view, timeline)
    return timeline
  }

  return load
}
