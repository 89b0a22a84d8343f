import { ref } from 'vue'
import { useRoute } from '@/app/route'
import { useSession } from '@/app/session'
import { useToasts } from '@/app/toasts'
import { request } from '@/net/http'
import { randomHex } from '@/net/random'
import type { AddBot, Join, Level } from '@/protocol'

/** Commands about seats. Their effect comes back over the game's socket, so their answers are not used. */
export function useSeating(gameId: string) {
  const session = useSession()
  const toasts = useToasts()
  const route = useRoute()
  const busy = ref(false)

  async function command(name: string, fields: Join | AddBot = {}, then?: () => void) {
    if (busy.value) return
    const body = { id: randomHex(), ...fields }
    busy.value = true
    await toasts.attempt(() => session.named(() => request('POST', `/games/${gameId}/${name}`, body).then(then)))
    busy.value = false
  }

  const sit = (seat?: number) => command('join', { seat, entropy: randomHex() })
  return {
    sit,
    sitAsAnother: async () => (await session.askName('tab')) && sit(),
    observe: () => command('join', { role: 'observer' }),
    addBot: (seat: number, level?: Level) => command('bots', { seat, level }),
    start: () => command('start'),
    leave: () => command('leave', {}, () => route.go('/lobby')),
  }
}
