// Generated from the schema of facedown.protocol by `npm run types`.

export interface Protocol {
  game_message: Snapshot | Update | Ack | ErrorMessage | Heartbeat | Rematch
  lobby_message: LobbyMessage
  session: Session
  current_session: CurrentSession
  kinds: Kinds
  game_list: GameList
  tally: Tally
  history: History
  server_time: ServerTime
  current_rematch: CurrentRematch
  problem: Problem
  rules: Rules
  log_in: LogIn
  challenge: Challenge
  devices: Devices
  device_link: DeviceLink
  proof: Proof
  open_table: OpenTable
  join: Join
  add_bot: AddBot
  action_frame: ActionFrame
}
/**
 * `clocks` has each seat's seconds as of its last `timer` event. One that runs is also in `timers`.
 */
export interface Snapshot {
  type: 'snapshot'
  id: string
  kind: string
  options: {
    [k: string]: unknown
  }
  commitment: string
  created_at: string
  updated_at: string
  timers: Timer[]
  clocks: number[]
  status: 'waiting' | 'playing' | 'finished'
  stream: string
  version: number
  you: You
  seats: Seat[]
  observers: User[]
  phase: string | null
  active: number[]
  legal: {
    [k: string]: unknown
  }[]
  table: TableView
  result: Result | null
}
/**
 * A countdown that ends at `ends_at` by the server's clock, `seconds` after it was set.
 */
export interface Timer {
  kind: 'grace' | 'round' | 'claim' | 'clock'
  seat: number | null
  seconds: number
  ends_at: string
}
export interface You {
  role: 'player' | 'observer' | 'public'
  seat: number | null
}
/**
 * `stand_in`: a bot plays until `user` returns. `resigned`: a bot plays for good, and the seat cannot win.
 *
 * `reserved`: the seat is empty, and of all people only this user may take it. `no_show`: away ever since the start.
 */
export interface Seat {
  seat: number
  user: User | null
  bot: ('random' | 'easy' | 'strong') | null
  connected: boolean
  stand_in?: boolean
  resigned?: boolean
  reserved?: User
  no_show?: boolean
}
export interface User {
  id: string
  name: string
}
export interface TableView {
  stacks: {
    [k: string]: StackView
  }
  vars: {
    [k: string]: unknown
  }
}
/**
 * With `places`, a card's `at` is its place, and taking one leaves a gap.
 */
export interface StackView {
  count: number
  cards: Card[]
  places?: number
}
/**
 * A component that the viewer may follow. `at` counts from the bottom.
 *
 * `side` is set when it lies differently from its stack; `deck` when the game has several.
 * `face` is null, and `state` absent, where they are hidden.
 */
export interface Card {
  at: number
  id: string
  face: string | null
  deck?: string
  side?: 'up' | 'down' | 'peek'
  state?: {
    [k: string]: unknown
  }
}
/**
 * `conceded` lists the seats that gave up, stayed away or ran out of time, unless one of two lost by that.
 */
export interface Result {
  winners: number[]
  reason: 'played' | 'insufficient_cards' | 'move_limit' | 'resigned' | 'forfeit' | 'timeout' | 'expired' | 'aborted'
  scores: number[] | null
  conceded?: Concession[]
}
export interface Concession {
  seat: number
  reason: 'resigned' | 'forfeit' | 'timeout'
}
/**
 * One change to a game, as one viewer sees it. In history, `legal` is empty except in the newest update.
 */
export interface Update {
  type: 'update'
  version: number
  at: string
  events: (
    | Moved
    | Turned
    | Shuffled
    | VariableSet
    | StateSet
    | Announced
    | PhaseChanged
    | Asked
    | Acted
    | Ended
    | StatusChanged
    | SeatChanged
    | ObserverChanged
    | SeatsClosed
    | TimerSet
    | Paced
  )[]
  status: 'waiting' | 'playing' | 'finished'
  active: number[]
  legal: {
    [k: string]: unknown
  }[]
  action_id?: string
  result?: Result
}
/**
 * Cards have moved, one step after another. A stack that the viewer knows nothing of is null.
 */
export interface Moved {
  disclosure?: string
  type: 'move'
  source: string | null
  target: string | null
  cards: Step[]
}
/**
 * One card is taken out at `source` and then put in at `target`. Its id may change on the way.
 */
export interface Step {
  source?: Spot
  target?: Spot
}
/**
 * One end of a step: a card with `at`, or only `under` for a card that the viewer cannot follow there.
 *
 * `under` is how many followed cards lie beneath it in that stack. An end that is left out means `under: 0`.
 */
export interface Spot {
  at?: number
  id?: string
  face?: string | null
  deck?: string
  side?: 'up' | 'down' | 'peek'
  state?: {
    [k: string]: unknown
  }
  under?: number
}
/**
 * Cards are turned over where they lie. It applies like a move within one stack.
 */
export interface Turned {
  disclosure?: string
  type: 'turn'
  stack: string
  cards: Step[]
}
/**
 * A stack was shuffled. Its count stays, and `cards` replaces all the cards that the viewer followed in it.
 */
export interface Shuffled {
  disclosure?: string
  type: 'shuffle'
  stack: string
  cards: Card[]
}
/**
 * A variable was set. `path` starts with its name. An index one past the end of a list appends.
 */
export interface VariableSet {
  disclosure?: string
  type: 'set'
  path: (string | number)[]
  value: unknown
}
/**
 * Sets a key path in the `state` of the card at `at`. `rolled`: the seed chose the value from `sides`.
 */
export interface StateSet {
  disclosure?: string
  type: 'state'
  stack: string
  at: number
  path: (string | number)[]
  value: unknown
  side?: 'up' | 'down' | 'peek'
  rolled?: boolean
  sides?: number | unknown[]
}
/**
 * A notice that changes nothing. `text`, if given, is a sentence with `{key}` for values in `data`.
 */
export interface Announced {
  disclosure?: string
  type: 'announce'
  name: string
  data: {
    [k: string]: unknown
  }
  text?: string
  to?: number[]
}
export interface PhaseChanged {
  disclosure?: string
  type: 'phase'
  phase: string
}
/**
 * These seats, and no others, are now active. `referee`: the game waits for the referee instead.
 */
export interface Asked {
  disclosure?: string
  type: 'ask'
  seats: number[]
  referee?: boolean
}
/**
 * The seat (null: the referee) has decided and is no longer active.
 *
 * `late`: its time ran out, and the table acted for it. `by_bot`: a bot acted for the person whose seat it is.
 */
export interface Acted {
  type: 'acted'
  seat: number | null
  late?: boolean
  by_bot?: boolean
}
/**
 * The game is finished: nobody is active and no timer runs.
 */
export interface Ended {
  disclosure?: string
  type: 'end'
  result: Result
}
/**
 * The game's status has changed. If it is now `waiting`, nobody is active.
 */
export interface StatusChanged {
  type: 'status'
  status: 'waiting' | 'playing'
}
/**
 * A seat has changed. `seat` replaces the one that has the same number.
 */
export interface SeatChanged {
  type: 'seat'
  change:
    'joined' | 'left' | 'away' | 'back' | 'stand_in' | 'resigned' | 'timeout' | 'forfeit' | 'reserved' | 'declined'
  seat: Seat
}
export interface ObserverChanged {
  type: 'observer'
  change: 'joined' | 'left'
  user: User
}
/**
 * An early start: `seats` and `table` replace the old ones.
 */
export interface SeatsClosed {
  type: 'close_seats'
  seats: Seat[]
  table: TableView
}
/**
 * Replaces the timer of this kind and seat, which then comes last. A null `ends_at` removes it.
 *
 * For a clock, running or not, `seconds` also becomes the seat's entry in `clocks`.
 */
export interface TimerSet {
  type: 'timer'
  kind: 'grace' | 'round' | 'claim' | 'clock'
  seat: number | null
  seconds: number
  ends_at: string | null
}
/**
 * A seat has chosen how fast the bots play. Only that seat is told, and nothing in its view changes.
 */
export interface Paced {
  type: 'pace'
  seat: number
  speed: number
}
export interface Ack {
  type: 'ack'
  action_id: string
  version: number
}
export interface ErrorMessage {
  type: 'error'
  action_id: string | null
  code:
    | 'INVALID_REQUEST'
    | 'UNAUTHENTICATED'
    | 'FORBIDDEN'
    | 'GAME_NOT_FOUND'
    | 'NOT_FOUND'
    | 'METHOD_NOT_ALLOWED'
    | 'GAME_NOT_STARTED'
    | 'GAME_STARTED'
    | 'GAME_OVER'
    | 'NOT_YOUR_TURN'
    | 'STALE_VERSION'
    | 'SEAT_TAKEN'
    | 'TABLE_FULL'
    | 'TABLE_LIMIT'
    | 'WRONG_PLAYER_COUNT'
    | 'TOO_LARGE'
    | 'INVALID_ACTION'
    | 'RATE_LIMITED'
    | 'UNAVAILABLE'
  message: string
  retry_after?: number
}
export interface Heartbeat {
  type: 'heartbeat'
  version: number
}
/**
 * The table that follows a finished game, and who offered it.
 */
export interface Rematch {
  type: 'rematch'
  game_id: string
  by: User
  status: 'waiting' | 'playing' | 'finished'
}
export interface LobbyMessage {
  type: 'game_created' | 'game_changed' | 'game_removed'
  game: Summary
}
/**
 * A game in the list. `active` and `timers` are there only in the caller's own games.
 */
export interface Summary {
  id: string
  kind: string
  status: 'waiting' | 'playing' | 'finished'
  phase: string | null
  seats: Seat[]
  observers: User[]
  options: {
    [k: string]: unknown
  }
  created_at: string
  result: Result | null
  active?: number[]
  timers?: Timer[]
}
export interface Session {
  user: User
  token: string
}
export interface CurrentSession {
  user: User
}
/**
 * `grace_seconds` is how long a player may be away before a kind's `away` applies.
 */
export interface Kinds {
  kinds: Kind[]
  grace_seconds: number
}
/**
 * `options` is a JSON Schema. `text` is the rules page, in paragraphs.
 *
 * Seats form `teams` sides, by seat number modulo `teams`. `away` is what follows when a seat's grace time ends.
 */
export interface Kind {
  kind: string
  title: string
  text: string
  seat_counts: number[]
  options: {
    [k: string]: unknown
  }
  bots: ('random' | 'easy' | 'strong')[]
  decks: DeckRule[]
  teams: number | null
  away: 'forfeit' | 'stand_in' | 'wait'
}
/**
 * `faces` has one entry a component. `values` holds what is printed on a face, where its name does not say.
 */
export interface DeckRule {
  name: string
  faces: string[]
  values: {
    [k: string]: {
      [k: string]: unknown
    }
  }
}
/**
 * A page of the list of games. With `partial`, the archive did not answer, so finished games may be missing.
 */
export interface GameList {
  games: Summary[]
  next: string | null
  partial?: boolean
}
export interface Tally {
  kinds: KindTally[]
}
/**
 * A user's results in one kind. A game that every seat won is drawn, and one that nobody won is not counted.
 */
export interface KindTally {
  kind: string
  won: number
  drawn: number
  lost: number
}
export interface History {
  base: Snapshot
  updates: Update[]
  next: number | null
}
export interface ServerTime {
  now: string
}
export interface CurrentRematch {
  rematch: Rematch | null
}
export interface Problem {
  code:
    | 'INVALID_REQUEST'
    | 'UNAUTHENTICATED'
    | 'FORBIDDEN'
    | 'GAME_NOT_FOUND'
    | 'NOT_FOUND'
    | 'METHOD_NOT_ALLOWED'
    | 'GAME_NOT_STARTED'
    | 'GAME_STARTED'
    | 'GAME_OVER'
    | 'NOT_YOUR_TURN'
    | 'STALE_VERSION'
    | 'SEAT_TAKEN'
    | 'TABLE_FULL'
    | 'TABLE_LIMIT'
    | 'WRONG_PLAYER_COUNT'
    | 'TOO_LARGE'
    | 'INVALID_ACTION'
    | 'RATE_LIMITED'
    | 'UNAVAILABLE'
  message: string
  game_id?: string
  retry_after?: number
}
/**
 * `text` is the rules page. `closed`: the public is told only of seats, status and phase.
 */
export interface Rules {
  version: number
  title: string
  text: string
  decks: DeckRule[]
  stacks: StackRule[]
  variables: VariableRule[]
  actions: ActionRule[]
  closed: boolean
}
/**
 * A stack's declaration. `label`, `layout` and `columns` are hints for drawing the stack.
 */
export interface StackRule {
  name: string
  per_seat: boolean
  owner: 'nothing' | 'count' | 'order' | 'faces'
  others: 'nothing' | 'count' | 'order' | 'faces'
  observers: 'nothing' | 'count' | 'order' | 'faces'
  public: 'nothing' | 'count' | 'order' | 'faces'
  places?: number
  label?: string
  layout?: 'pile' | 'fan' | 'row' | 'grid'
  columns?: number
}
/**
 * A variable is seen (`faces`) or not (`nothing`).
 */
export interface VariableRule {
  name: string
  per_seat: boolean
  owner: 'nothing' | 'count' | 'order' | 'faces'
  others: 'nothing' | 'count' | 'order' | 'faces'
  observers: 'nothing' | 'count' | 'order' | 'faces'
  public: 'nothing' | 'count' | 'order' | 'faces'
  initial: unknown
  label?: string
}
/**
 * An action, with a JSON Schema of its fields. One that is not `listed` may be sent at any time in its `phases`.
 */
export interface ActionRule {
  type: string
  listed: boolean
  phases: string[]
  schema: {
    [k: string]: unknown
  }
}
export interface LogIn {
  name: string
  cookie?: boolean
}
export interface Challenge {
  challenge: string
}
export interface Devices {
  devices: Device[]
}
/**
 * One of a user's devices. `key` is its public key, and `current` marks the caller's own device.
 */
export interface Device {
  id: string
  label: string
  key: string | null
  created_at: string
  current: boolean
}
/**
 * The secret of a link that adds a device. It can be used once, within `seconds`.
 */
export interface DeviceLink {
  secret: string
  seconds: number
}
/**
 * An Ed25519 public key and its signature, in hex. `origin` is the server's address as the signer sees it.
 */
export interface Proof {
  key: string
  origin: string
  challenge: string
  signature: string
}
/**
 * With `reserve`, the seat is kept for the caller, who can note the commitment and then join with entropy.
 */
export interface OpenTable {
  id?: string | null
  kind: string
  seats?: number | null
  seat?: number | null
  reserve?: boolean
  bots?: ('random' | 'easy' | 'strong')[]
  options?: {
    [k: string]: unknown
  }
  entropy?: string
}
export interface Join {
  id?: string | null
  seat?: number | null
  role?: 'player' | 'observer'
  entropy?: string
}
export interface AddBot {
  id?: string | null
  seat?: number | null
  level?: 'random' | 'easy' | 'strong'
}
export interface ActionFrame {
  id?: string | null
  action: {
    [k: string]: unknown
  }
  version?: number | null
  type: 'action'
}
