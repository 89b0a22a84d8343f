import { h } from 'vue'
import type { Rules, Snapshot } from '@/protocol'
import { nameAt } from '@/words/names'
import { say } from '@/words/sentence'
import type { Screen, Secret } from '../screen'
import { courseOf } from './course'
import GenericTable from './GenericTable.vue'
import { spreadsOf } from './layout'
import { offersOf } from './offers'
import { briefName, nounOf, pieceOf } from './pieces'
import { reveals, tell } from './telling'
import { titleOf } from './wording'

const ANNOUNCEMENT_MS = 900
const REVEAL_MS = 250
const DEALING_HASTE = 3
const CAPTURES = ['won', 'took', 'captured', 'lost']

function choices(rules: Rules, snapshot: Snapshot): string {
  const cells = spreadsOf(rules, snapshot).flatMap(({ cells }) => cells)
  const phrases = offersOf(rules, snapshot, snapshot.legal).map(({ rule, clicks }) => {
    const verb = titleOf(rule).toLowerCase()
    const piece = cells.find(({ key }) => key === clicks[0]?.[0])?.pieces.at(-1)
    return piece && !verb.includes(' ') ? `${verb} a ${nounOf(piece.shape)}` : verb
  })
  return new Intl.ListFormat('en', { type: 'disjunction' }).format(new Set(phrases))
}

function piles(rules: Rules, snapshot: Snapshot): Secret[] {
  const buried = spreadsOf(rules, snapshot).filter(({ layout, count }) => layout === 'pile' && count > 0)
  return buried.map(({ name, label, owner }) => ({
    title: say`${owner === null ? '' : say`${nameAt(snapshot.seats, owner)}’s `}${label}, from the top`,
    items: snapshot.table.stacks[name]!.cards.map((card) => briefName(pieceOf(rules.decks, card))).reverse(),
  }))
}

/** The screen of a game that has none of its own. */
export function screenFromRules(rules: Rules): Screen {
  return {
    table: () => h(GenericTable, { rules }),
    about: rules,
    describe: (event, before, together) => tell(rules, event, before, together),
    prompt: (snapshot) => (snapshot.legal.length ? say`Your turn: ${choices(rules, snapshot)}` : undefined),
    secrets: (snapshot) => piles(rules, snapshot),
    course: (end) => courseOf(rules, end),
    captures: (event) => event.type === 'announce' && CAPTURES.includes(event.name),
    linger(event) {
      if (event.type === 'announce' && event.text) return ANNOUNCEMENT_MS
      return reveals(rules, event) ? REVEAL_MS : undefined
    },
    haste: (event) => (event.type === 'move' && [null, 'box'].includes(event.source) ? DEALING_HASTE : undefined),
  }
}
