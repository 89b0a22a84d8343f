import type { Component } from 'vue'
import type { GameEvent, GuidedAction, Snapshot, Update } from '@/protocol'
import type { Wording } from '@/words/narration'
import type { Sentence } from '@/words/sentence'

export interface Secret {
  title: Sentence
  items: string[]
}

/** What the result's chart follows through a game. */
export interface Chart {
  title: string
  /** The number to chart for a seat. The snapshot is the view of everything. */
  value(snapshot: Snapshot, seat: number): number
  /** The seats that share a line. By default each has its own. */
  sides?: number[][]
  /** Lines with names of their own, in place of the seats'. `value` then gets the line's index. */
  names?: string[]
  /** Which updates the chart counts. By default, all in which a seat took a listed action. */
  isMove?(update: Update): boolean
}

/** The update that is being acted out, and those that wait behind it. */
export interface Scene {
  update: Update
  waiting: readonly Update[]
}

/** In milliseconds at normal speed: how long an event's cards fly, and how long after its start the next one begins. */
export interface Beat {
  flight: number
  hold: number
}

/** A sentence that explains one thing in the picture on the rules page. */
export interface Pin {
  /** A CSS selector for the thing. Of several, the largest is meant; with none, the sentence has no number. */
  at: string
  text: string
  /** What the thing is called, for when it is not in the picture. */
  label?: string
}

/** The default export of `games/<kind>/screen.ts`. */
export interface Screen extends Wording {
  /** Draws the felt's contents from `useTable()`. */
  table: Component
  /** The title and the rules page, for a game that the server may no longer offer. */
  about?: { title: string; text: string }
  /** What the rules page explains in its picture of the table. By default, each `help` in the game's look. */
  pins?: Pin[]
  /** A move as an order, such as "Play 7♥", for a hint or a review. `before` is what its seat saw. */
  describeMove?(move: GuidedAction, before: Snapshot): Sentence | undefined
  /** Milliseconds at normal speed to linger after an event, so that people can take it in. */
  linger?(event: GameEvent): number | undefined
  /** How many times faster than usual an event is acted out, for routine such as dealing. */
  haste?(event: GameEvent): number | undefined
  /** Times every event, in place of `linger` and `haste`. It must itself hurry when updates are waiting. */
  beat?(event: GameEvent, scene: Scene): Beat
  /** What a seat turned out to be, such as its secret role, for the result's list. */
  role?(end: Snapshot, seat: number): string | undefined
  /** What the table does not draw even when it is known, such as a deck's order. A replay of everything lists it. */
  secrets?(snapshot: Snapshot): Secret[]
  /** What to chart of a game that ended like this. */
  course?(end: Snapshot): Chart | undefined
  /** Whether an event is worth the sound of a capture. */
  captures?(event: GameEvent): boolean
  /** A finished game shows the last step of its replay in place of the table. */
  endsInReplay?: boolean
  /**
   * There is never anything to choose, so quick taps on one button are all meant. Otherwise a double tap is one move.
   */
  choiceless?: boolean
  /** A seat's own colours for its avatar, where the usual ones would be taken for those of pieces. */
  seatColours?(seat: number): { backgroundColor: string; color: string } | undefined
  logTitle?: string
  /**
   * `phrases` replace the usual one-tap phrases. With `leads`, talking is how the game is played: talk gets the room
   * that the log has elsewhere, and on a phone the felt is shorter so that the last messages are always in sight.
   */
  talk?: { phrases?: string[]; leads?: boolean }
  /** What a score counts, in the singular. By default it is points, and with null a bare number. */
  scoreUnit?: string | null
  /** What leaving a running game costs. Without it there is no Leave button, only Resign. */
  leaving?: string
  /** The phases in which the server lets nobody leave, and pauses for nobody. */
  staysIn?: readonly string[]
}
