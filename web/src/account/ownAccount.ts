import { defineStore } from 'pinia'
import { shallowRef, watch } from 'vue'
import { useLoading } from '@/feedback/loading'
import { isRefusal, request } from '@/net/http'
import type { Me } from '@/protocol'
import { useSession } from './session'

/** What the server holds about the user's account. `people/userFeed.ts` keeps it current. */
export const useOwnAccount = defineStore('ownAccount', () => {
  const session = useSession()
  const me = shallowRef<Me | null>(null)
  let newest = 0

  const { load } = useLoading(async (coming?: Promise<Me | undefined>) => {
    const number = ++newest
    if (!session.user) return
    try {
      const answer = (coming && (await coming)) ?? (await request<Me>('GET', '/me'))
      if (number !== newest || answer.user?.id !== session.user?.id) return
      me.value = answer
      if (answer.user.name !== session.user.name) session.user = answer.user
    } catch (error) {
      // The user's socket is closed too, which makes the app look at its login.
      if (!isRefusal(error, 'UNAUTHENTICATED', 'FORBIDDEN')) throw error
    }
  })

  watch(
    () => session.user?.id,
    () => {
      me.value = null
      load()
    },
    { immediate: true },
  )
  return { me, load }
})
