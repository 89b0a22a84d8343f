import { h } from 'vue'
import type { Rules, Snapshot } from '@/protocol'
import type { Screen, Secret } from '@/games/screen'
import { nameAt } from '@/words/names'
import { say } from '@/words/sentence'
import GenericTable from './GenericTable.vue'
import { chartOf } from './model/chart'
import { spreadsOf } from './model/layout'
import { describeChange, reveals } from './model/logLines'
import { briefName, nounOf, pieceOf } from './model/pieces'
import { titleOf } from './model/wording'
import { offersOf } from './moves/offers'

const ANNOUNCEMENT_MS = 900
const REVEAL_MS = 250
const DEALING_HASTE = 3
const CAPTURES = ['won', 'took', 'captured', 'lost']

function choices(rules: Rules, snapshot: Snapshot): string {
  const cells = spreadsOf(rules, snapshot).flatMap((spread) => spread.cells.map((cell) => ({ ...cell, spread })))
  const phrases = offersOf(rules, snapshot, snapshot.legal).map(({ rule, steps }) => {
    const verb = titleOf(rule).toLowerCase()
    const cell = cells.find(({ key }) => key === steps[0]?.options[0]?.keys[0])
    const piece = cell?.pieces.at(-1)
    return piece && !verb.includes(' ') ? `${verb} a ${cell?.spread.board ? 'piece' : nounOf(piece.shape)}` : verb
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
    scoreUnit: null,
    describe: (event, before, together) => describeChange(rules, event, before, together),
    prompt: (snapshot) => (snapshot.legal.length ? say`Your turn: ${choices(rules, snapshot)}` : undefined),
    secrets: (snapshot) => piles(rules, snapshot),
    course: (end) => chartOf(rules, end),
    captures: (event) => event.type === 'announce' && CAPTURES.includes(event.name),
    linger(event) {
      if (event.type === 'announce' && event.text) return ANNOUNCEMENT_MS
      return reveals(rules, event) ? REVEAL_MS : undefined
    },
    haste: (event) => (event.type === 'move' && [null, 'box'].includes(event.source) ? DEALING_HASTE : undefined),
  }
}
