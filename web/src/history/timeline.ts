import type { GameEvent, Snapshot, Update } from '@/protocol'
import { conclude, reduce } from '@/protocol/reducer'
import { type Describe, type Entry, entryFor } from './log'

/** A stream of updates and the snapshot that they start from. */
export interface Recording {
  base: Snapshot
  updates: Update[]
}

export interface Step {
  snapshot: Snapshot
  /** The update that led to this step. It is null at the first step, and where this viewer was told nothing. */
  update: Update | null
  /** How many of the timeline's entries the log holds by now. */
  entryCount: number
}

/** Every step is kept, since snapshots share whatever did not change. So seeking folds nothing. */
export interface Timeline {
  steps: [Step, ...Step[]]
  entries: Entry[]
}

/**
 * Whether somebody took a listed action, or a phase ran its fixed time. A side action, such as a marker in Go, changes
 * the table but is no move.
 */
export const hasMove = ({ events }: Update) =>
  events.some((event) => event.type === 'acted' || (event.type === 'ask' && event.time_up))

/** The number of the last step at or before a version, or -1. */
export const stepAt = ({ steps }: Timeline, version: number) =>
  steps.findLastIndex(({ snapshot }) => snapshot.version <= version)

/** A countdown to a time long past would only ever show zero. */
const untimed = (update: Update): Update => ({
  ...update,
  events: update.events.filter(({ type }) => type !== 'timer'),
})

/** Folds a recording into a timeline, whose step 0 is the table as the game started. */
export function timelineOf({ base, updates }: Recording, describe: Describe): Timeline {
  const steps: Timeline['steps'] = [{ snapshot: { ...base, timers: [] }, update: null, entryCount: 0 }]
  return extended({ steps, entries: [] }, updates, describe)
}

/** A longer timeline, with the updates that follow this one's last step. */
export function extended(timeline: Timeline, updates: Update[], describe: Describe): Timeline {
  const entries = [...timeline.entries]
  let steps: Timeline['steps'] = [...timeline.steps]
  let { snapshot } = steps.at(-1)!
  let started = steps[0].snapshot.status !== 'waiting'
  for (const update of updates.map(untimed)) {
    for (const event of update.events) {
      const entry = entryFor(event, snapshot, update, describe)
      if (entry) entries.push(entry)
      snapshot = reduce(snapshot, event)
    }
    snapshot = conclude(snapshot, update)
    if (started) steps.push({ snapshot, update, entryCount: entries.length })
    else steps = [{ snapshot, update: null, entryCount: entries.length }]
    started ||= update.status !== 'waiting'
  }
  return { steps, entries }
}

const subject = (event: GameEvent) => (event.type === 'set' ? `set ${event.path[0]}` : event.type)

/** Two commands can share a millisecond, so the time alone does not say which one a viewer was told of. */
function isPartOf(part: Update, whole: Update): boolean {
  // The view of everything has no `sight`, since it gains nothing by joining a group.
  const subjects = ['sight', ...whole.events.map(subject)]
  return part.at === whole.at && part.events.every((event) => subjects.includes(subject(event)))
}

/** One viewer's timeline, stretched so that each step is the same moment as that step of the whole game. */
export function inStepWith(whole: Timeline, own: Timeline): Timeline {
  let reached = 0
  const later = whole.steps.slice(1).map(({ update }): Step => {
    const next = own.steps[reached + 1]
    if (!next?.update || !update || !isPartOf(next.update, update)) return { ...own.steps[reached]!, update: null }
    reached++
    return next
  })
  return { steps: [own.steps[0], ...later], entries: own.entries }
}
