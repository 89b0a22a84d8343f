import type { Chart, Screen } from '@/games/screen'
import GoTable from './GoTable.vue'
import { varsOf } from './model/variables'
import { describe, explain, prompt } from './model/wording'

const PRISONERS: Chart = {
  title: 'Prisoners',
  value: (snapshot, seat) => varsOf(snapshot).prisoners?.[seat] ?? 0,
  isMove: ({ events }) => events.some((event) => event.type === 'set' && event.path[0] === 'turns'),
}

export default {
  table: GoTable,
  logTitle: 'Event log',
  leaving:
    'Your seat and your board go to whoever sits down next. After five minutes your opponent may claim the game.',
  staysIn: ['counting'],
  tellsLateMoves: true,
  endsInReplay: true,
  describe,
  prompt,
  explain,
  course: (end) => (varsOf(end).prisoners?.some(Boolean) ? PRISONERS : undefined),
  captures: (event) => event.type === 'announce' && event.name === 'captured',
} satisfies Screen
