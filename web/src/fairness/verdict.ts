import { counted } from '@/words/sentence'
import { audit, type Audit } from './audit'
import { commitmentOf } from './chance'
import { decksDigest } from './digests'
import type { Receipt } from './receipts'
import type { GameRecord } from './record'

export interface Finding {
  state: 'passed' | 'failed' | 'unchecked'
  text: string
}

export interface Verdict {
  state: Finding['state']
  title: string
  /** What the verdict means, for someone who has never heard of a seed. */
  meaning: string
  findings: Finding[]
}

const passed = (text: string): Finding => ({ state: 'passed', text })
const failed = (text: string): Finding => ({ state: 'failed', text })
const unchecked = (text: string): Finding => ({ state: 'unchecked', text })

const NOTHING_SAVED = unchecked(
  'This browser saved nothing of this game: you watched, sat down on another device, or the note is gone. ' +
    'So it cannot tell whether the seed was fixed before the players sat down, or these are the cards that they saw.',
)

function seedFinding(record: GameRecord, receipt: Receipt | null): Finding {
  const commitment = commitmentOf(record.seed)
  if (receipt && commitment !== receipt.commitment) {
    return failed('The seed is not the one that the server committed to before you sat down.')
  }
  if (commitment !== record.commitment) return failed('The seed does not match the record’s commitment.')
  if (!receipt) return passed('The seed matches the record’s commitment.')
  return decksDigest(record.rules.decks) === receipt.decks
    ? passed('The seed is the one that the server committed to before you sat down.')
    : failed('The decks are not those that the server declared before you sat down.')
}

function entropyFindings(
  { entropy }: GameRecord,
  { seats, removed }: Audit,
  receipt: Receipt | null,
  seat: number,
): Finding[] {
  const bots = seats.flatMap((each) => (each.bot ? [each] : []))
  if (entropy.length !== seats.length || bots.some((bot) => entropy[bot.seat] !== '')) {
    return [failed('The server mixed in randomness that no player gave.')]
  }
  if (!receipt) return []
  if (!receipt.bots.every((id) => removed.includes(id) || bots.some(({ user }) => user?.id === id))) {
    return [failed('A bot that sat at your table is not in the record.')]
  }
  return entropy[seat] === receipt.entropy
    ? [passed('Randomness from this browser was mixed in.')]
    : [failed('This browser’s randomness was not mixed in. That is in order only if you sat down from another device.')]
}

function drawFinding({ shuffles, rolls, fault }: Audit): Finding {
  if (fault) return failed(fault)
  const draws = [shuffles && counted(shuffles, 'shuffle'), rolls && counted(rolls, 'roll')].filter(Boolean)
  return passed(`Worked out again here, ${draws.join(' and ')} came out exactly as in the record.`)
}

function sightFinding({ sighted }: Audit, { sightings }: Receipt): Finding {
  if (!sightings.length) return unchecked('This browser did not see the game, so it has no cards to compare.')
  return sighted === sightings.length
    ? passed('What this browser noted of the cards during play is what the record shows.')
    : failed('The record does not show the cards that you were shown during the game.')
}

export function judge(record: GameRecord, userId: string | undefined, saved: Receipt | null): Verdict {
  if (!/^[0-9a-f]{64}$/.test(record.seed)) return concluded([failed('The record has no proper seed.')])
  const found = audit(record, userId, saved?.sightings ?? [])
  const seat = found.seats.findIndex((each) => each?.user?.id === userId)
  // Whoever got up before the start, or never got the seat, had no part in the deal.
  const receipt = seat >= 0 || saved?.sightings.length ? saved : null
  const seed = seedFinding(record, receipt)
  const sight = found.fault ? [] : [receipt ? sightFinding(found, receipt) : NOTHING_SAVED]
  if (!found.fault && !found.shuffles && !found.rolls) {
    const failures = [seed, ...sight].filter(({ state }) => state === 'failed')
    if (failures.length) return concluded(failures)
    const findings = [unchecked('This game had no shuffle and no dice, so the seed decided nothing.')]
    return { state: 'unchecked', title: 'Nothing was shuffled', meaning: 'No luck was involved.', findings }
  }
  return concluded(
    [seed, ...entropyFindings(record, found, receipt, seat), drawFinding(found), ...sight],
    !found.shuffles,
  )
}

function concluded(findings: Finding[], onlyDice = false): Verdict {
  const has = (wanted: Finding['state']) => findings.some(({ state }) => state === wanted)
  const luck = onlyDice ? 'the fall of the dice' : 'the order of the cards'
  if (has('failed')) {
    const meaning = 'Something does not add up, so this game may not have been left to chance. Keep its record.'
    return { state: 'failed', title: 'The check failed', meaning, findings }
  }
  if (has('unchecked')) {
    const meaning = `The game’s record agrees with itself, but this browser cannot prove that nobody chose ${luck}.`
    return { state: 'unchecked', title: 'Checked in part', meaning, findings }
  }
  const meaning = `This proves that ${luck} was not fixed before you sat down, and was not changed during the game.`
  return { state: 'passed', title: onlyDice ? 'The dice check out' : 'The shuffle checks out', meaning, findings }
}
