import type { Chart, Pin, Screen } from '@/games/screen'
import { say } from '@/words/sentence'
import GoTable from './GoTable.vue'
import { type Point, pointName } from './model/points'
import { varsOf } from './model/variables'
import { describe, explain, prompt } from './model/wording'

const PRISONERS: Chart = {
  title: 'Prisoners',
  value: (snapshot, seat) => varsOf(snapshot).prisoners?.[seat] ?? 0,
  isMove: ({ events }) => events.some((event) => event.type === 'set' && event.path[0] === 'turns'),
}

const PINS: Pin[] = [
  {
    at: '.goban',
    text: 'Your board. It shows your own stones only. A red cross is a point that was refused, a dashed ring a stone just captured, and “?” is your own guess at an enemy stone.',
  },
  {
    at: '[aria-label="The referee says"]',
    text: 'The referee sees both boards, and tells both players of captures, refused tries and stones in danger.',
  },
  {
    at: '[aria-label="A point gets"]',
    text: 'Choose whether a tap plays a stone or notes a guess. Markers cost no turn, and your opponent cannot see them.',
  },
  {
    at: '[aria-label="Black"] [title]',
    text: 'How many enemy stones are on the board, less your markers.',
  },
]

export default {
  table: GoTable,
  pins: PINS,
  logTitle: 'Event log',
  leaving:
    'Your seat and your board go to whoever sits down next. After five minutes your opponent may claim the game.',
  staysIn: ['counting'],
  tellsLateMoves: true,
  endsInReplay: true,
  describe,
  describeMove({ action: { type, x, y } }, { options }) {
    if (type === 'place') return say`Play ${pointName([x, y] as Point, Number(options.size))}`
    return type === 'pass' ? say`Pass` : say`Accept the count as the referee proposed it, or one that is no worse`
  },
  prompt,
  explain,
  course: (end) => (varsOf(end).prisoners?.some(Boolean) ? PRISONERS : undefined),
  captures: (event) => event.type === 'announce' && event.name === 'captured',
} satisfies Screen
