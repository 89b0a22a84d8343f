/** The status line: who must do what, and at the end why the winners won. */
import type { Action, ActionRule, Result, Rules, Snapshot } from '@/protocol'
import { nameAt } from '@/words/names'
import { waitingLine } from '@/words/narration'
import { PLAYED_OUT } from '@/words/outcome'
import { plural, say, type Sentence, shortListOf, withArticle } from '@/words/sentence'
import { figure, isolated } from '@/words/text'
import { declared, usualDeck } from './layout'
import { pieceOf } from './pieces'
import { fill } from './templates'
import { titleOf } from './wording'

const MOST_CHOICES = 4
const EITHER = new Intl.ListFormat('en-GB', { type: 'disjunction' })

const verbOf = (rule: ActionRule) => titleOf(rule).toLowerCase()
const isOneWord = (verb: string) => !verb.includes(' ')

/** What one component is called, if a field of the action names the face of one that the viewer sees. */
function nounIn(action: Action, rules: Rules, snapshot: Snapshot): string | undefined {
  const values: unknown[] = Object.entries(action).flatMap(([field, value]) =>
    field === 'type' || value === null ? [] : [value],
  )
  const holder = Object.entries(snapshot.table.stacks).find(([, { cards }]) =>
    cards.some(({ face }) => values.includes(face)),
  )
  const stack = holder && declared(rules.stacks, holder[0])
  const deck = stack && usualDeck(rules, stack.rule, snapshot)
  return deck && pieceOf(rules, undefined, deck).noun
}

function choices(rules: Rules, snapshot: Snapshot): string {
  const phrases = rules.actions.flatMap((rule) => {
    const action = snapshot.legal.find(({ type }) => type === rule.type)
    if (!action) return []
    const label = rules.look?.actions?.[rule.type]?.label
    if (label && !label.includes('{')) return [uncapitalised(label)]
    const noun = isOneWord(verbOf(rule)) && nounIn(action, rules, snapshot)
    return [noun ? `${verbOf(rule)} ${withArticle(noun)}` : verbOf(rule)]
  })
  const distinct = [...new Set(phrases)].map(isolated)
  return distinct.length && distinct.length <= MOST_CHOICES ? EITHER.format(distinct) : 'choose a move'
}

const uncapitalised = (text: string) => text.replace(/^(\p{Lu}(?=\p{Ll})|A(?= ))/u, (initial) => initial.toLowerCase())

function yourTurn(rules: Rules, snapshot: Snapshot): Sentence {
  const worded = (text: string) => (/your turn/i.test(text) ? text : `Your turn: ${uncapitalised(text)}`)
  // A guide's words are finished text, in which braces mean nothing.
  if (snapshot.guide?.prompt) return [worded(isolated(snapshot.guide.prompt))]
  const template = rules.look?.phases?.[snapshot.phase ?? '']?.prompt
  return template ? fill(worded(template), { rules, snapshot }) : say`Your turn: ${choices(rules, snapshot)}`
}

function waiting(rules: Rules, snapshot: Snapshot): Sentence {
  const { phase, active } = snapshot
  const template = rules.look?.phases?.[phase ?? '']?.waiting
  if (template && (active.length || !template.includes('{active}'))) return fill(template, { rules, snapshot })
  const verbs = rules.actions.filter(({ listed, phases }) => listed && phases.includes(phase ?? '')).map(verbOf)
  const namesTheTask = active.length > 0 && verbs.length === 1 && isOneWord(verbs[0]!)
  return say`${waitingLine(snapshot)}${namesTheTask ? ` to ${isolated(verbs[0]!)}` : ''}`
}

/** `shown` is ahead of `settled` while a move is acted out. That can take seconds, but the mover's turn is over at once. */
export function promptOf(rules: Rules, settled: Snapshot, shown = settled): Sentence {
  const { seat } = settled.you
  if (settled.status === 'waiting') return say`Paused · ${waitingLine(settled)}`
  if (seat === null || !settled.active.includes(seat)) {
    const active = settled.active.filter((each) => shown.active.includes(each))
    return waiting(rules, { ...settled, active, timers: active.length === settled.active.length ? settled.timers : [] })
  }
  return shown.active.includes(seat) ? yourTurn(rules, settled) : waiting(rules, { ...shown, timers: [] })
}

/** Why the winners won, where the game does not say but the table shows it. */
export function whyWon(rules: Rules, { reason, text, winners, scores }: Result, { seats }: Snapshot) {
  if (reason !== 'played' || (text && text !== PLAYED_OUT) || !winners.length || winners.length === seats.length)
    return undefined
  const names = shortListOf(winners.map((seat) => nameAt(seats, seat)))
  if (winners.length === 1 && seats.every(({ seat, out }) => out || seat === winners[0])) {
    return say`${names} is the last player left.`
  }
  if (!scores) return undefined
  const best = (rules.lowest_wins ? Math.min : Math.max)(...scores)
  if (!scores.every((score, seat) => (score === best) === winners.includes(seat))) return undefined
  const unit = rules.look?.score_unit
  const [most, highest] = rules.lowest_wins ? ['fewest', 'lowest'] : ['most', 'highest']
  const what = unit ? `${most} ${isolated(plural(unit))}` : `${highest} score`
  return say`${names} ${winners.length === 1 ? 'has' : 'have'} the ${what}: ${figure(best)}.`
}
