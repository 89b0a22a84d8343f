import { type Clock, timeControl } from '@/words/time'

const PRESETS: Clock[] = [
  { initial: 60, increment: 2 },
  { initial: 180, increment: 2 },
  { initial: 300, increment: 5 },
  { initial: 600, increment: 5 },
  { initial: 1200, increment: 10 },
]

export const NO_CLOCK = 'None'
export const CLOCKS = new Map<string, Clock | undefined>([
  [NO_CLOCK, undefined],
  ...PRESETS.map((clock) => [timeControl(clock), clock] as const),
])
