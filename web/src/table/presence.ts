import { levelName } from '@/kinds/botLevels'
import { useKinds } from '@/kinds/kinds'
import type { Snapshot } from '@/protocol'

/** Who is in a seat, in a word or two. `here` is false if that deserves attention. `recorded`: it is a replay. */
export function presenceOf({ kind, seats, you, result, move_seconds }: Snapshot, seat: number, recorded = false) {
  const sitter = seats[seat]
  if (!sitter?.user) return { text: 'Free seat', here: false }
  const { resigned, stand_in, bot, connected, out } = sitter
  if (out) return { text: 'Out', here: false }
  if (resigned) return { text: result ? 'Out' : 'Out, a bot plays on', here: false }
  if (stand_in) return { text: 'Away, a bot stands in', here: false }
  if (bot) return { text: ['Bot', levelName(bot, useKinds().find(kind))].filter(Boolean).join(', '), here: true }
  if (recorded && connected) return { text: 'Player', here: true }
  if (result || move_seconds) return { text: you.seat === seat ? 'You' : 'Player', here: true }
  if (!connected) return { text: 'Away', here: false }
  return { text: you.seat === seat ? 'You' : 'Connected', here: true }
}
