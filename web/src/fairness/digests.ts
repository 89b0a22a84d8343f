import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'
import type { Rules, Snapshot } from '@/protocol'

const digest = (value: unknown) => bytesToHex(sha256(utf8ToBytes(JSON.stringify(value)))).slice(0, 24)

export const decksDigest = (decks: Rules['decks']) => digest(decks.map(({ name, faces }) => [name, faces]))

/** A digest of one seat's view: how many cards lie where, and the faces and dice that it sees. */
export function tableDigest(stacks: Snapshot['table']['stacks']): string {
  const filled = Object.entries(stacks).filter(([, stack]) => stack.count)
  return digest(
    filled
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, { count, cards }]) => [
        name,
        count,
        cards.filter(({ face }) => face !== null).map(({ at, deck, face, state }) => [at, deck, face, state?.value]),
      ]),
  )
}
