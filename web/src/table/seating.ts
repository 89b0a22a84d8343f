import { ref } from 'vue'
import { useRouter } from 'vue-router'
import { useSession } from '@/account/session'
import { useTaps } from '@/controls/taps'
import { takeSeat } from '@/fairness/takeSeat'
import { useToasts } from '@/feedback/toasts'
import { request } from '@/net/http'
import { randomHex } from '@/net/random'
import type { AddBot, Join, Level } from '@/protocol'
import { useConnection } from './connection'

/** Commands about seats. Their effect comes back over the game's socket, so their answers are not used. */
export function useSeating(gameId: string) {
  const session = useSession()
  const toasts = useToasts()
  const taps = useTaps()
  const router = useRouter()
  const connection = useConnection()
  const busy = ref(false)

  async function attempt(work: () => Promise<unknown>) {
    if (busy.value) return
    taps.shield()
    busy.value = true
    await toasts.attempt(() => session.withLogin(work))
    busy.value = false
  }

  function command(name: string, fields: Join | AddBot | { before_start: true } = {}, then?: () => void) {
    const body = { id: randomHex(), ...fields }
    return attempt(() => request('POST', `/games/${gameId}/${name}`, body).then(then))
  }

  async function sit(seat?: number) {
    const table = connection.latest
    if (table) await attempt(() => takeSeat(table, seat))
  }

  /**
   * The socket may not have said yet that the seat is gone. With the game closed, the page gives no further warning.
   */
  function goToLobby() {
    connection.close()
    router.push('/lobby')
  }

  return {
    sit,
    sitAsAnother: async () => (await session.askName('tab')) && sit(),
    observe: () => command('join', { role: 'observer' }),
    addBot: (seat: number, level?: Level) => command('bots', { seat, level }),
    start: () => command('start'),
    leave: () => command('leave', {}, goToLobby),
    /** The game may start while this is on its way. It is then refused, where a plain leave would give the game up. */
    leaveBeforeStart: () => command('leave', { before_start: true }, goToLobby),
  }
}
