import { expect, test } from 'vitest'
import { useOpenTables } from '@/pages/lobby/openTables'
import type { Summary } from '@/protocol'
import { fakeBrowser, seatsOf, snapshot } from '../../fixtures'

const seats = [...seatsOf('Ada'), { seat: 1, user: null, bot: null, connected: false }]
const table = (id: string, day: number): Summary =>
  snapshot({ id, status: 'waiting', seats, created_at: `2030-01-0${day}` })

test('what the socket says while the list is fetched is not lost', async () => {
  fakeBrowser(() => ({ games: [table('taken', 2), table('old', 1)], next: null }))
  const open = useOpenTables()
  const loading = open.load()
  open.applyMessage({ type: 'game_changed', game: { ...table('taken', 2), seats: seatsOf('Ada', 'Bo') } })
  open.applyMessage({ type: 'game_created', game: table('new', 3) })
  await loading
  expect(open.tables?.map(({ id }) => id)).toEqual(['new', 'old'])
})
