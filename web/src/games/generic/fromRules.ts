import { h } from 'vue'
import type { Rules, Snapshot, StackRule } from '@/protocol'
import type { Screen, Secret } from '@/games/screen'
import { nameAt } from '@/words/names'
import { say } from '@/words/sentence'
import { isolated } from '@/words/text'
import GenericTable from './GenericTable.vue'
import { chartOf } from './model/chart'
import { seatColours } from './model/colours'
import { declared, spreadsOf, usualDeck } from './model/layout'
import { describeChange } from './model/logLines'
import { beatOf } from './model/pace'
import { promptOf, whyWon } from './model/status'
import { faceOf, faceTitle } from './model/templates'
import { humanize, labelOf } from './model/wording'
import { describeMove } from './moves/advice'

const CAPTURES = ['won', 'took', 'captured', 'lost']

const placeOf = ({ look }: Rules, { name }: StackRule): string | undefined => look?.stacks?.[name]?.place

/** The stacks whose cards the table does not show even when it knows them. */
function buriedStacks(rules: Rules, snapshot: Snapshot): Secret[] {
  const piles = spreadsOf(rules, snapshot).flatMap(({ layout, name }) => (layout === 'pile' ? [name] : []))
  return Object.entries(snapshot.table.stacks).flatMap(([name, { cards }]) => {
    const stack = declared(rules.stacks, name)
    if (!stack || !cards.length) return []
    const { rule, owner } = stack
    const place = placeOf(rules, rule)
    const isUndrawn = place === 'nowhere' || place === 'count'
    // A look says how much of an open stack is worth showing. The order of things that are all alike says nothing.
    const isDull = (rules.look && rule.others === 'faces') || new Set(usualDeck(rules, rule, snapshot)?.faces).size < 2
    if (isDull || !(isUndrawn || piles.includes(name))) return []
    const whose = owner === null ? '' : say`${nameAt(snapshot.seats, owner)}’s `
    return {
      title: say`${whose}${isolated(labelOf(rule) || humanize(rule.name))}${cards.length > 1 ? ', from the top' : ''}`,
      items: cards.map((card) => isolated(faceTitle(rules, String(faceOf(card))))).reverse(),
    }
  })
}

/** The face of the seat's emblem. */
function roleOf(rules: Rules, { table }: Snapshot, seat: number): string | undefined {
  const rule = rules.stacks.find((each) => placeOf(rules, each) === 'emblem')
  const face = rule && table.stacks[`${rule.name}.${seat}`]?.cards.at(-1)?.face
  return face ? humanize(faceTitle(rules, face)) : undefined
}

/** The screen of a game that has none of its own. */
export function screenFromRules(rules: Rules): Screen {
  const { captures = CAPTURES, score_unit, out, talk, ends_in_replay } = rules.look ?? {}
  return {
    table: () => h(GenericTable, { rules }),
    about: rules,
    scoreUnit: score_unit ? isolated(score_unit) : null,
    out: rules.look && isolated(out || 'out'),
    talk,
    endsInReplay: ends_in_replay,
    seatColours: (seat) => seatColours(rules, seat),
    describe: (event, before, together) => describeChange(rules, event, before, together),
    describeMove: (move, before) => describeMove(rules, before, move),
    prompt: (snapshot, shown) => promptOf(rules, snapshot, shown),
    explain: (result, snapshot) => whyWon(rules, result, snapshot),
    secrets: (snapshot) => buriedStacks(rules, snapshot),
    role: (end, seat) => roleOf(rules, end, seat),
    course: (end) => chartOf(rules, end),
    captures: (event) => event.type === 'announce' && captures.includes(event.name),
    beat: (event, scene) => beatOf(rules, event, scene),
  }
}
