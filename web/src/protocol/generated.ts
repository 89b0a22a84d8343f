// Generated from the schema of facedown.protocol by `npm run types`.

export type Touches = [unknown, unknown][]

export interface Protocol {
  game_message: Snapshot | Update | Ack | ErrorMessage | Heartbeat | Rematch
  lobby_message: LobbyMessage
  session: Session
  current_session: CurrentSession
  kinds: Kinds
  sample: Sample
  game_list: GameList
  tally: Tally
  history: History
  server_time: ServerTime
  current_rematch: CurrentRematch
  hint: Hint
  review: Review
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
  invite: Invite
  remove: Remove
  reseat: Reseat
  people: People
  profile: Profile
  blocked: Blocked
  user_message: UserNotice | Changed | OnlineChanged | AccountChanged
  push_message: PushMessage
  push_key: PushKey
  action_frame: ActionFrame
  say: Say
  chat: Chat
  chat_frame: ChatFrame
  chat_removed: ChatRemoved
  chat_history: ChatHistory
  site: Site
  me: Me
  overview: Overview
  recovery_code: RecoveryCode
  members: Members
  change_member: ChangeMember
  login_link: LoginLink
  make_site_invite: MakeSiteInvite
  site_invites: SiteInvites
  reports: Reports
  admin_acts: AdminActs
  standings: Standings
  open_tournament: OpenTournament
  tournaments: Tournaments
  tournament: Tournament
}
/**
 * `clocks` has each seat's seconds as of its last `timer` event. One that runs is also in `timers`.
 */
export interface Snapshot {
  move_seconds?: number
  host?: User
  rated?: boolean
  tournament?: string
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
  forms?: Form[]
  guide?: Guide
  table: TableView
  result: Result | null
}
/**
 * `bot`: the account is a program's, such as a standing bot's. The rules treat it as they treat a person.
 */
export interface User {
  id: string
  name: string
  bot?: boolean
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
 * `invited_by`: who has reserved it, if this is an invitation and no rematch.
 * `out`: the rules have knocked the seat out. It is 1 for the seats that went first, 2 for the next, and so on.
 */
export interface Seat {
  seat: number
  user: User | null
  bot: ('random' | 'easy' | 'strong') | null
  connected: boolean
  stand_in?: boolean
  resigned?: boolean
  reserved?: User
  invited_by?: User
  no_show?: boolean
  out?: number
}
/**
 * An open move: an action with too many variants to list. `legal` has a few samples of it.
 */
export interface Form {
  type: string
  fields: {
    [k: string]: FormField
  }
}
/**
 * What one field of an open move may hold.
 *
 * A `number` is whole, from `min` to `max` in steps of `step`. A `text` has `min` to `max` characters. A `choice` and
 * a `seat` are one of `choices`. The other kinds are a list of `min` to `max` of `choices`, each at most as often as
 * it is listed there; `cards` are faces in `stack`, and only in an `arrangement` does the order count.
 */
export interface FormField {
  kind: 'number' | 'text' | 'choice' | 'seat' | 'seats' | 'cards' | 'arrangement'
  min?: number
  max?: number
  step?: number
  choices?: unknown[]
  stack?: string
}
/**
 * What a game tells the seat that it asks, where that takes its rules to work out.
 *
 * `prompt` says what to do. `labels` and `touches` go with `legal`, entry by entry: the words for that action, and the
 * cards that it points at, each as its stack and position. So do `suggestions`, which name the samples of an open
 * number, such as "All in". `barred` says why a type of action is not on offer.
 */
export interface Guide {
  prompt?: string
  labels?: (string | null)[]
  suggestions?: (string | null)[]
  touches?: ([unknown, unknown][] | null)[]
  barred?: {
    [k: string]: string
  }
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
 * `face` is null, and `state` absent, where they are hidden. `shown_to` has the viewer's own seat if the card was
 * shown to it. `marks` has the marks that the viewer may see. Only a whole record has `marks_to`: the seats that see
 * each private mark.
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
  shown_to?: number[]
  marks?: {
    [k: string]: unknown
  }
  marks_to?: {
    [k: string]: number[]
  }
}
/**
 * `conceded` lists the seats that gave up, stayed away or ran out of time, unless one of two lost by that.
 *
 * `outcomes` and `ranks` are by seat, with 1 as the best rank, and hold nulls if the game counts for nothing. `text`
 * says why the game ended. Those three and `ended_at` are missing from games that were opened before edition 3.
 * A rated game and a tournament's game have `sides`: by seat, a number that is the same for partners.
 */
export interface Result {
  winners: number[]
  reason: 'played' | 'insufficient_cards' | 'move_limit' | 'resigned' | 'forfeit' | 'timeout' | 'expired' | 'aborted'
  scores: number[] | null
  conceded?: Concession[]
  outcomes?: (('won' | 'drawn' | 'lost') | null)[]
  ranks?: (number | null)[]
  text?: string
  ended_at?: string
  sides?: number[]
}
export interface Concession {
  seat: number
  reason: 'resigned' | 'forfeit' | 'timeout'
}
/**
 * One change to a game, as one viewer sees it. In history, `legal` and `forms` are empty but in the newest one.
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
    | Marked
    | SightChanged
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
  forms?: Form[]
  guide?: Guide
  action_id?: string
  result?: Result
}
/**
 * Cards have moved, one step after another. A stack that the viewer knows nothing of is null.
 */
export interface Moved {
  audience?: Audience
  disclosure?: string
  type: 'move'
  source: string | null
  target: string | null
  cards: Step[]
}
/**
 * What the masker must know to decide who is told of an event. No viewer of a live game is sent it.
 *
 * `to`: only these seats are told. `groups`: the members of each group. `shown_to`: the seats that were shown the
 * card. `asked`: for each seat that is active in secret, the seats that know of it.
 */
export interface Audience {
  to?: number[]
  groups?: {
    [k: string]: number[]
  }
  shown_to?: number[]
  asked?: {
    [k: string]: number[]
  }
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
 * Only a whole record has `shown_under`, which names a seat once for each card beneath that was shown to it.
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
  shown_to?: number[]
  marks?: {
    [k: string]: unknown
  }
  marks_to?: {
    [k: string]: number[]
  }
  under?: number
  shown_under?: number[]
}
/**
 * Cards are turned over or shown where they lie. It applies like a move within one stack.
 */
export interface Turned {
  audience?: Audience
  disclosure?: string
  type: 'turn'
  stack: string
  cards: Step[]
}
/**
 * A stack was shuffled. Its count stays, and `cards` replaces all the cards that the viewer followed in it.
 */
export interface Shuffled {
  audience?: Audience
  disclosure?: string
  type: 'shuffle'
  stack: string
  cards: Card[]
}
/**
 * A variable was set. `path` starts with its name. An index one past the end of a list appends.
 */
export interface VariableSet {
  audience?: Audience
  disclosure?: string
  type: 'set'
  path: (string | number)[]
  value: unknown
}
/**
 * Sets a key path in the `state` of the card at `at`. `rolled`: the seed chose the value from `sides`.
 */
export interface StateSet {
  audience?: Audience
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
 * Sets one of the `marks` of the card at `at`. A null `value` removes the mark.
 */
export interface Marked {
  audience?: Audience
  disclosure?: string
  type: 'mark'
  stack: string
  at: number
  name: string
  value: unknown
  side?: 'up' | 'down' | 'peek'
}
/**
 * The viewer has joined or left a group.
 *
 * The stacks and variables in `table` replace those of the same name, and the ones in `hidden` go out of sight.
 */
export interface SightChanged {
  audience?: Audience
  disclosure?: string
  type: 'sight'
  table: TableView
  hidden: string[]
}
/**
 * A notice that changes nothing. `text`, if given, is a sentence with `{key}` for values in `data`.
 *
 * With `to`, it is private. If it is for a `group`, or `reveals` a declared secret in `data["value"]`, then `to`
 * names only the viewer's own seat.
 */
export interface Announced {
  audience?: Audience
  disclosure?: string
  type: 'announce'
  name: string
  data: {
    [k: string]: unknown
  }
  text?: string
  to?: number[]
  group?: string
  reveals?: boolean
}
export interface PhaseChanged {
  audience?: Audience
  disclosure?: string
  type: 'phase'
  phase: string
}
/**
 * These seats, and no others that the viewer may know of, are now active.
 *
 * `referee`: the game waits for the referee instead. `time_up`: a phase that lasts a fixed time has run it.
 */
export interface Asked {
  audience?: Audience
  disclosure?: string
  type: 'ask'
  seats: number[]
  referee?: boolean
  time_up?: boolean
}
/**
 * The seat (null: the referee) has decided and is no longer active.
 *
 * `late`: its time ran out, and the table acted for it. `by_bot`: a bot acted for the person whose seat it is.
 */
export interface Acted {
  audience?: Audience
  type: 'acted'
  seat: number | null
  late?: boolean
  by_bot?: boolean
}
/**
 * The game is finished: nobody is active and no timer runs.
 */
export interface Ended {
  audience?: Audience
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
    | 'joined'
    | 'left'
    | 'away'
    | 'back'
    | 'stand_in'
    | 'resigned'
    | 'timeout'
    | 'forfeit'
    | 'reserved'
    | 'declined'
    | 'out'
    | 'removed'
    | 'moved'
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
    | 'NAME_TAKEN'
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
  move_seconds?: number
  host?: User
  rated?: boolean
  tournament?: string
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
 * `grace_seconds` is how long a player may be away before a kind's `away` applies. `chat`: talk is turned on.
 */
export interface Kinds {
  kinds: Kind[]
  grace_seconds: number
  chat?: boolean
}
/**
 * `options` is a JSON Schema. `text` is the rules page, in paragraphs.
 *
 * Seats form `teams` sides, by seat number modulo `teams`. `away` is what follows when a seat's grace time ends.
 * With `dealt_sides`, the rules decide who is on which side, and a bot plays on for whoever resigns.
 * `picture` is the path, below `/api/v1`, of an SVG picture for the game's tile. A game that is `live_only` cannot be
 * played over days, and one that is `unrated` cannot be rated. `exports` are the extensions of its downloads.
 *
 * `bots` are the levels that a table accepts, and `best_bot` says what `strong` is worth in this game. It is `strong`
 * if that level is known to beat `easy`, `search` for a generic search that nobody has measured, and `easy` where
 * the level has nothing to add.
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
  best_bot?: 'easy' | 'search' | 'strong'
  decks: DeckRule[]
  teams: number | null
  away: 'forfeit' | 'stand_in' | 'wait'
  dealt_sides?: boolean
  picture?: string
  live_only?: boolean
  unrated?: boolean
  exports?: string[]
  cooperative?: boolean
  lowest_wins?: boolean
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
 * A made-up game of a kind, at a typical moment when seat 0 is asked. No such game exists on the server.
 */
export interface Sample {
  rules: Rules
  snapshot: Snapshot
}
/**
 * `text` is the rules page. `closed`: the public is told only of seats, status and phase.
 *
 * Each of `groups` is also a variable for each seat, which says whether that seat belongs.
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
  groups?: string[]
  channels?: ChannelRule[]
  look?: Look
  cooperative?: boolean
  lowest_wins?: boolean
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
  groups?: {
    [k: string]: 'nothing' | 'count' | 'order' | 'faces'
  }
  places?: number
  label?: string
  layout?: 'pile' | 'fan' | 'row' | 'grid'
  columns?: number
  board?: BoardRule
}
/**
 * The square `[x, y]` is the place `y * width + x`, and `[0, 0]` is drawn at the bottom left.
 *
 * `rotation` has, by seat, the degrees by which the board is turned clockwise for that seat.
 */
export interface BoardRule {
  width: number
  height: number
  blocked: number[][]
  rotation: {
    [k: string]: number
  }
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
  groups?: {
    [k: string]: 'nothing' | 'count' | 'order' | 'faces'
  }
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
/**
 * A channel of talk that the game declares.
 */
export interface ChannelRule {
  name: string
  label: string
}
/**
 * Each mapping goes by the names of the game's declarations.
 *
 * `values` words and colours the plain values of marks and fields. `lines` has a template for an announcement, in
 * place of its own text; an empty one logs nothing. The announcements in `captures` make a sound. `out` is the word
 * for a seat that is out, and `score_unit` what a score counts. `pictures` has the path of each SVG picture, below
 * `/api/v1`; the one named `tile` is for the lobby. With `ends_in_replay`, a finished game shows the last step of
 * its replay, with every secret, in place of the table.
 */
export interface Look {
  decks?: {
    [k: string]: DeckLook
  }
  stacks?: {
    [k: string]: StackLook
  }
  variables?: {
    [k: string]: VariableLook
  }
  marks?: {
    [k: string]: MarkLook
  }
  values?: {
    [k: string]: FaceLook
  }
  actions?: {
    [k: string]: ActionLook
  }
  phases?: {
    [k: string]: PhaseLook
  }
  lines?: {
    [k: string]: string
  }
  captures?: string[]
  recap?: RecapLook
  chart?: ChartLook
  talk?: TalkLook
  seats?: SeatLook[]
  out?: string
  score_unit?: string
  ends_in_replay?: boolean
  pictures?: {
    [k: string]: string
  }
}
/**
 * `colour` is that of the backs, and of pieces on a board. `noun` is what one component is called.
 */
export interface DeckLook {
  shape?: 'card' | 'die' | 'token' | 'tile' | 'disc'
  colour?: string
  noun?: string
  faces?: {
    [k: string]: FaceLook
  }
}
/**
 * What is printed on a face, or stands for a value. `corner` is the few characters that show when cards overlap.
 *
 * `picture` names one of the game's pictures. By default it is the one named like the face, if there is one.
 */
export interface FaceLook {
  title?: string
  text?: string
  corner?: string
  colour?: string
  symbol?: string
  picture?: string
}
/**
 * Where a stack lies: in the `middle`, small at the `side`, `held` at its seat, in `front` of its seat, as its
 * seat's `emblem` once the face is known, as a `count` only, or `nowhere`.
 *
 * `deck` is the deck that it holds. `sort` lists faces in the order in which they are drawn. `slots` outlines that
 * many cards. `spent` draws its components as out of play. `empty` is printed on its place. `line` is a template for
 * the log when cards arrive, with `{seat}` and `{cards}`; an empty one logs nothing.
 */
export interface StackLook {
  place?: 'middle' | 'side' | 'held' | 'front' | 'emblem' | 'count' | 'nowhere'
  deck?: string
  sort?: string[]
  slots?: number
  spent?: boolean
  empty?: FaceLook
  line?: string
  help?: string
}
/**
 * How a variable is drawn. Except as a `number` or as `tokens`, one that is null, false, 0 or empty is not drawn.
 *
 * - `number`: a figure with its label.
 * - `chips`: a heap with its amount, in front of its seat or in the middle. A list gives a heap for each amount.
 * - `tokens`: that many symbols, out of `most`.
 * - `badge`: a tag on its seat's plate, or in the middle.
 * - `seat_badge`: a tag on the plate of the seat whose number it holds, 0 included.
 * - `pointer`: its seat points at the seat whose number it holds, 0 included. A string is shown as a badge.
 * - `note`: small print in the middle. `headline`: large print there.
 * - `last_move`: the squares under its keys `from` and `to` are marked on the board.
 *
 * `text` is a template, with `{value}` and `{phase}`, that takes the place of the label or the value. While a badge
 * that `dims` is on a plate, that plate is faded. `labels` names the heaps of a list; the last one goes on with a
 * number.
 */
export interface VariableLook {
  draw?: 'number' | 'chips' | 'tokens' | 'badge' | 'seat_badge' | 'pointer' | 'note' | 'headline' | 'last_move'
  text?: string
  symbol?: string
  colour?: string
  most?: number
  labels?: string[]
  dims?: boolean
  help?: string
}
/**
 * A mark is a `tag` with its symbol, or a `glow` round the card. One that holds keys of `values` can be drawn as
 * what is `known` of a hidden card, or as what is `ruled_out`. `label` says it in words.
 */
export interface MarkLook {
  draw?: 'tag' | 'glow' | 'known' | 'ruled_out' | 'nothing'
  label?: string
  symbol?: string
  help?: string
}
/**
 * `label` is a template for its button. With `confirm`, touching the table only prepares the action.
 */
export interface ActionLook {
  label?: string
  tone?: 'main' | 'plain' | 'danger'
  confirm?: boolean
  fields?: {
    [k: string]: FieldLook
  }
}
/**
 * What a player touches to fill a field: a `card` by its face, a `position` in a stack, a `square` or a `seat`.
 * With `option`, its values are buttons, worded by `values`.
 *
 * `stack` says where; a seat's own is meant if each has one. `none` is the label for null. An arrangement is made on
 * the board `stack`, where `squares` has, for each seat, the squares that it fills in order. `label` asks for the
 * field.
 */
export interface FieldLook {
  picks?: 'card' | 'position' | 'square' | 'seat' | 'option'
  stack?: string
  none?: string
  squares?: [unknown, unknown][][]
  label?: string
}
/**
 * Templates for the status line: `prompt` for a seat that is asked, `waiting` (with `{active}`) for the rest.
 *
 * `line` is a template for the log, for a move in this phase that has no other words. An empty one logs nothing.
 */
export interface PhaseLook {
  prompt?: string
  waiting?: string
  line?: string
  mood?: 'night' | 'day'
}
/**
 * The last round, which players can look at while the next is played.
 *
 * `cards` and `seats` are names as in a template: of the shared faces, and of each seat's faces or dice. `seats` names
 * a list by seat, or a variable that each seat has. The announcements in `lines` sum the round up, and stay in sight.
 */
export interface RecapLook {
  lines: string[]
  title?: string
  cards?: string
  seats?: string
}
/**
 * The result's chart adds up the variables and the stacks' sizes in `sum`, for each seat.
 *
 * With `together`, all seats share one line. With `group`, its members share one and the rest another, called `names`.
 */
export interface ChartLook {
  title: string
  sum: string[]
  together?: boolean
  group?: string
  /**
   * @minItems 2
   * @maxItems 2
   */
  names?: [unknown, unknown]
}
/**
 * `phrases` can be said with one tap. Where talk `leads`, it has the room that the log has in other games.
 */
export interface TalkLook {
  phrases?: string[]
  leads?: boolean
}
/**
 * A seat's colour, where it plays the pieces of one.
 */
export interface SeatLook {
  colour: string
}
/**
 * A page of the list of games. With `partial`, the archive did not answer, so finished games may be missing.
 */
export interface GameList {
  games: Summary[]
  next: string | null
  partial?: boolean
}
/**
 * `against_bots` is the part of `kinds` in which no other person played. It is left out if there is none.
 */
export interface Tally {
  kinds: KindTally[]
  against_bots?: KindTally[]
}
/**
 * A user's results in one kind. A game that counts for nothing, such as an aborted one, is left out.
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
/**
 * What `strong` would play in the position that the seat had at `version`.
 */
export interface Hint {
  action: {
    [k: string]: unknown
  }
  label?: string
  touches?: Touches
  version: number
}
/**
 * A page of a review. `next` is the cursor of the next page, and counts how many of `total` moves are done.
 *
 * `total` includes the forced moves, which `moves` leaves out. So a page can be empty and still have a `next`.
 */
export interface Review {
  seat: number
  moves: ReviewedMove[]
  next: number | null
  total: number
}
/**
 * A decision that the seat made when it had `version`. `instead` is there if `strong` would have played otherwise.
 *
 * `chance` is the seat's chance to win just before the move, from 0 to 1. A co-operative game with scores has the
 * `score` that the team could expect in its place, unless the game estimates chances itself. Both are missing if
 * no estimate could be made. With `failed`, the bot gave no usable answer, so the move was not compared.
 */
export interface ReviewedMove {
  version: number
  played: GuidedAction
  instead?: GuidedAction
  chance?: Estimate
  score?: Estimate
  failed?: boolean
}
/**
 * An action, with the `label` and the `touches` that a guide would give it. It need not be among the samples.
 */
export interface GuidedAction {
  action: {
    [k: string]: unknown
  }
  label?: string
  touches?: Touches
}
/**
 * `margin` is two standard errors of the sampling. It is left out where the game makes its own estimate.
 */
export interface Estimate {
  value: number
  margin?: number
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
    | 'NAME_TAKEN'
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
 * A members-only site needs `invite`: an invitation's code, or its whole link. Any other site ignores it.
 *
 * `bot` marks the new account as a program's, for good.
 */
export interface LogIn {
  name: string
  invite?: string | null
  cookie?: boolean
  bot?: boolean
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
 *
 * Each user in `invite` gets one of the next free seats reserved, in that order, and the `bots` sit after them.
 */
export interface OpenTable {
  id?: string | null
  kind: string
  seats?: number | null
  seat?: number | null
  reserve?: boolean
  /**
   * @maxItems 20
   */
  invite?: string[]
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
/**
 * Reserves a free seat for each user who has none at the table yet.
 */
export interface Invite {
  id?: string | null
  /**
   * @minItems 1
   * @maxItems 20
   */
  users: [string, ...string[]]
}
/**
 * `user` is the id of a person or a bot that has a seat, or of a person for whom one is reserved.
 */
export interface Remove {
  id?: string | null
  user: string
}
/**
 * Whoever has `seat` gets the user's old seat.
 */
export interface Reseat {
  id?: string | null
  user: string
  seat: number
}
/**
 * A page of users. Names that are or begin with what was typed come first, and then those who are online.
 *
 * Among equals, people come before bots.
 */
export interface People {
  users: Person[]
  next: string | null
}
/**
 * `online`: the user has a socket open. Only a `bot` has `plays`: the kinds to which it takes invitations.
 */
export interface Person {
  id: string
  name: string
  bot?: boolean
  online: boolean
  plays?: string[]
}
/**
 * `tally` leaves out unlisted games, unless the profile is the caller's own.
 *
 * Only another user who is logged in gets `against`, which is the caller's record against this user, and `blocked`.
 */
export interface Profile {
  id: string
  name: string
  bot?: boolean
  online: boolean
  plays?: string[]
  created_at: string
  tally: Tally
  ratings: KindRating[]
  against?: Tally
  blocked?: boolean
}
/**
 * `history` has the rating after each of the last 100 games, oldest first.
 */
export interface KindRating {
  kind: string
  rating: number
  games: number
  won: number
  history: RatingPoint[]
}
export interface RatingPoint {
  at: string
  rating: number
}
/**
 * The users whose invitations and talk the caller does not get.
 */
export interface Blocked {
  users: User[]
}
/**
 * `accepted` and `declined` go to whoever invited. `removed`: the seat was taken away, or the table closed.
 */
export interface UserNotice {
  type:
    'invited' | 'started' | 'your_turn' | 'rematch' | 'declined' | 'finished' | 'accepted' | 'deadline_near' | 'removed'
  game_id: string
}
/**
 * One of the user's games may look different in their list. With a null `game_id`, any of them may.
 */
export interface Changed {
  type: 'changed'
  game_id: string | null
}
/**
 * Somebody has come online or gone.
 */
export interface OnlineChanged {
  type: 'online'
}
/**
 * An admin has changed something that `GET /me` shows, or an admin's link has been used.
 */
export interface AccountChanged {
  type: 'account'
}
/**
 * What a push holds once it is decrypted. If a push service delivers it twice, both have the same `id`.
 */
export interface PushMessage {
  type:
    'invited' | 'started' | 'your_turn' | 'rematch' | 'declined' | 'finished' | 'accepted' | 'deadline_near' | 'removed'
  game_id: string
  id: string
  title: string
  body: string
}
/**
 * The server's public VAPID key in base64url, which a browser takes as `applicationServerKey`.
 */
export interface PushKey {
  key: string
}
export interface ActionFrame {
  id?: string | null
  action: {
    [k: string]: unknown
  }
  version?: number | null
  type: 'action'
}
/**
 * If it is sent again with the same `id`, the answer is the first message, which is not shown a second time.
 */
export interface Say {
  id?: string | null
  /**
   * Up to 500 characters, once trimmed
   */
  text: string
  channel?: string
}
/**
 * The talk that the caller may read, oldest first.
 */
export interface Chat {
  messages: ChatMessage[]
  channels: ChatChannel[]
}
/**
 * `id` is opaque. `seat` is where `user` sat then. `by_bot`: a bot said this while it played `user`'s seat.
 */
export interface ChatMessage {
  id: string
  at: string
  user: User
  seat: number | null
  channel: string
  text: string
  by_bot?: boolean
}
/**
 * A channel that the caller may read. `reason` says why the caller cannot write there now.
 */
export interface ChatChannel {
  name: string
  label: string
  can_write: boolean
  reason?: string
}
/**
 * A message as a socket sends it. Only a socket that was opened with `chat=true` does.
 */
export interface ChatFrame {
  id: string
  at: string
  user: User
  seat: number | null
  channel: string
  text: string
  by_bot?: boolean
  type: 'chat'
}
/**
 * An admin has removed the message with this `id`. Only a socket that was opened with `chat=true` is told.
 */
export interface ChatRemoved {
  type: 'chat_removed'
  id: string
}
/**
 * Sent once to a socket that was opened with `chat=true` and `catch_up=true`. Without `chat`, fetch it.
 */
export interface ChatHistory {
  type: 'chat_history'
  chat?: Chat
}
/**
 * What the app must know before a login. Its page has this as JSON, in `<meta name="facedown-site">`.
 */
export interface Site {
  name: string
  members_only: boolean
}
/**
 * `admin_logins` has the last ten, oldest first. Nobody can take one back.
 */
export interface Me {
  user: User
  admin: boolean
  muted: boolean
  has_recovery_code: boolean
  admin_logins: AdminLogin[]
}
/**
 * A device has logged in by a link that an admin made. `by` is null if the link came from the command line.
 */
export interface AdminLogin {
  at: string
  by: User | null
}
/**
 * Sent once to a `/me/ws` that was opened with `catch_up=true`. Fetch whatever is left out.
 *
 * `games` are the user's unfinished games and invitations. `app` is the web app's script, whose name tells its build.
 */
export interface Overview {
  type: 'overview'
  app: string | null
  me?: Me
  games?: Summary[]
}
/**
 * It is shown only this once, and works until another is made.
 */
export interface RecoveryCode {
  code: string
}
export interface Members {
  users: Member[]
  next: string | null
}
export interface Member {
  id: string
  name: string
  bot?: boolean
  online: boolean
  plays?: string[]
  created_at: string
  admin: boolean
  muted: boolean
  banned: boolean
  devices: number
}
/**
 * What is left out stays as it is.
 */
export interface ChangeMember {
  name?: string | null
  muted?: boolean | null
  banned?: boolean | null
}
export interface LoginLink {
  secret: string
  seconds: number
  url: string
}
/**
 * Without `uses` any number of people can join by it, and without `days` it lasts until it is withdrawn.
 */
export interface MakeSiteInvite {
  uses?: number | null
  days?: number | null
}
/**
 * The invitations that still work, newest first.
 */
export interface SiteInvites {
  invites: SiteInvite[]
}
/**
 * An invitation to a members-only site. `used` people have joined by it, of at most `uses`.
 */
export interface SiteInvite {
  code: string
  url: string
  by: User | null
  created_at: string
  expires_at: string | null
  uses: number | null
  used: number
}
/**
 * Oldest first. A message that the caller may not read now is left out until its game is over.
 */
export interface Reports {
  reports: Report[]
}
/**
 * `at` is the time of the message's first report.
 */
export interface Report {
  game_id: string
  message: ChatMessage
  reported_by: User[]
  at: string
}
/**
 * Newest first.
 */
export interface AdminActs {
  acts: AdminAct[]
  next: string | null
}
/**
 * `by` is an admin, or null with `operator`, the login name at the command line. `user` is whom it was done to.
 *
 * In `use_link`, that user has logged in by a link that `by` had made.
 */
export interface AdminAct {
  at: string
  type:
    | 'make_admin'
    | 'unmake_admin'
    | 'rename'
    | 'mute'
    | 'unmute'
    | 'ban'
    | 'unban'
    | 'make_link'
    | 'make_link_ending_devices'
    | 'use_link'
    | 'export'
    | 'delete'
    | 'make_invite'
    | 'withdraw_invite'
    | 'end_game'
    | 'remove_message'
    | 'dismiss_report'
    | 'start_tournament'
    | 'end_tournament'
    | 'rename_tournament'
    | 'remove_from_tournament'
    | 'enter_in_tournament'
  by: User | null
  operator?: string
  user?: User
  game_id?: string
  tournament_id?: string
}
/**
 * Best first. Cut by date, they are worked out from that season's games alone, with everybody starting level.
 */
export interface Standings {
  standings: Standing[]
}
export interface Standing {
  user: User
  rating: number
  games: number
  won: number
}
/**
 * `seats` is the size of a full table, and by default the game's smallest. `options` are those of each table.
 *
 * Without `rounds`, a round robin goes on until all have met, and a Swiss tournament has enough to find a winner.
 * `wait_seconds` is the time that players have to take their seats: by default 5 minutes, or `move_seconds`.
 * `break_seconds` is the pause between rounds. With `play`, the organiser is the first player.
 */
export interface OpenTournament {
  id?: string | null
  name: string
  kind: string
  system?: 'swiss' | 'round_robin'
  seats?: number | null
  rounds?: number | null
  options?: {
    [k: string]: unknown
  }
  wait_seconds?: number | null
  break_seconds?: number
  play?: boolean
}
/**
 * Those that are not finished come first, and then the newest.
 */
export interface Tournaments {
  tournaments: TournamentSummary[]
  next: string | null
}
/**
 * `round` is the present one, from 1, and 0 before the start. `rounds` is null while that number is not known.
 *
 * `you` is the caller's part in it as a player. `move_seconds` marks a slow tournament.
 */
export interface TournamentSummary {
  id: string
  name: string
  kind: string
  system: 'swiss' | 'round_robin'
  seats: number
  status: 'open' | 'playing' | 'finished'
  organiser: User
  created_at: string
  round: number
  rounds: number | null
  players: number
  move_seconds: number | null
  you: ('in' | 'no_show' | 'left' | 'removed') | null
}
/**
 * `sit_by` is when those who have not sat down lose the round. `next_round_at` is set during a break.
 *
 * `is_last_round`: no round will follow the present one, unless somebody joins, as they can while it `takes_players`.
 * A tournament that is `playing` with neither a table in play nor a `next_round_at` has fewer than two players who
 * are `in`, and waits for more.
 */
export interface Tournament {
  id: string
  name: string
  kind: string
  system: 'swiss' | 'round_robin'
  seats: number
  status: 'open' | 'playing' | 'finished'
  organiser: User
  created_at: string
  round: number
  rounds: number | null
  players: number
  move_seconds: number | null
  you: ('in' | 'no_show' | 'left' | 'removed') | null
  options: {
    [k: string]: unknown
  }
  cooperative: boolean
  wait_seconds: number
  sit_by: string | null
  next_round_at: string | null
  is_last_round: boolean
  takes_players: boolean
  pairings: TournamentRound[]
  standings: TournamentStanding[]
}
export interface TournamentRound {
  tables: TournamentTable[]
}
/**
 * `waiting` for players to sit down; `played` to its end; a `walkover` for lack of rivals; `void` if called off.
 *
 * A `bye` has one player. `game_id` is null where there is no game to open, or not yet.
 */
export interface TournamentTable {
  game_id: string | null
  status: 'waiting' | 'playing' | 'played' | 'walkover' | 'bye' | 'void'
  seats: TournamentSeat[]
}
/**
 * `points` is from 0 to 1, and null while the player may still score. `absent`: they have not taken the seat.
 */
export interface TournamentSeat {
  user: User
  points: number | null
  absent: boolean
}
/**
 * Players are placed by `points`, then `tie_break` (their rivals' points), then `won`. Equals share a `place`.
 *
 * `games` counts the games that were played. `by_round` has the points of each round, or null where there are none.
 */
export interface TournamentStanding {
  place: number
  user: User
  presence: 'in' | 'no_show' | 'left' | 'removed'
  points: number
  tie_break: number
  games: number
  won: number
  by_round: (number | null)[]
}
