import type { Describe } from './log'
import { fetchRecording, useWholeRecording, type View } from './recording'
import { inStepWith, type Timeline, timelineOf } from './timeline'

/** Gives any view of a finished game, each fetched once. A step is the same moment in all of them. */
export function viewsOf(gameId: string, describe: Describe) {
  const recordings = useWholeRecording()
  const loaded = new Map<View, Promise<Timeline>>()

  async function fetchView(view: View): Promise<Timeline> {
    const [recording, whole] = await Promise.all(
      view === 'all' ? [recordings.of(gameId), null] : [fetchRecording(gameId, view), load('all')],
    )
    const own = timelineOf(recording, describe)
    return whole ? inStepWith(whole, own) : own
  }

  function load(view: View): Promise<Timeline> {
    if (!loaded.has(view)) {
      loaded.set(view, fetchView(view))
      loaded.get(view)!.catch(() => loaded.delete(view))
    }
    return loaded.get(view)!
  }

  return load
}
