import { timelineOf } from '@/history/timeline'
import type { GameEvent, Update } from '@/protocol'
import { beforeStart, phase, update } from '../fixtures'

export const describePhase = (event: GameEvent) => (event.type === 'phase' ? [event.phase] : null)
export const timeline = (...updates: Update[]) => timelineOf({ base: beforeStart, updates }, describePhase)
export const counting = (length: number) => Array.from({ length }, (_, at) => update(at + 1, [phase(`${at}`)]))
