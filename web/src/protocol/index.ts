import type { ErrorMessage, Kind, Protocol, Snapshot, Update } from './generated'

export type * from './generated'
export type GameEvent = Update['events'][number]
export type GameMessage = Protocol['game_message']
export type Action = Snapshot['legal'][number]
export type Status = Snapshot['status']
export type Level = Kind['bots'][number]
export type Code = ErrorMessage['code']
