import { watch } from 'vue'
import { type RouteLocationRaw, useRoute, useRouter } from 'vue-router'
import { useQuestions } from '@/feedback/questions'
import { useToasts } from '@/feedback/toasts'
import { request } from '@/net/http'
import type { CurrentSession, Devices } from '@/protocol'
import { useOwnAccount } from '../ownAccount'
import { useSession } from '../session'

/** The secret goes in the fragment, which a browser sends to no server and so to no log. */
export const LINK_MARK = '#link='

export const deviceLinkTo = (secret: string): RouteLocationRaw => ({ path: '/lobby', hash: LINK_MARK + secret })

/** Keeps a name's writing direction from spilling into the sentence around it. */
const isolated = (name: string) => `“\u2068${name}\u2069”`

/** Offers to use a device link that this page was opened with, or is sent to later. */
export function useDeviceLinkLogin() {
  const session = useSession()
  const account = useOwnAccount()
  const questions = useQuestions()
  const toasts = useToasts()
  const route = useRoute()
  const router = useRouter()

  async function cost(): Promise<string> {
    if (!session.user) return ''
    const name = isolated(session.user.name)
    return account.me?.has_recovery_code || (await request<Devices>('GET', '/devices')).devices.length > 1
      ? ` You will be logged out of ${name} here.`
      : ` This is the only device of ${name}, so that login, its seats and its games are lost for good.`
  }

  async function offer(secret: string) {
    await session.load()
    const { user } = await request<CurrentSession>('POST', '/sessions/link/preview', { secret })
    if (user.id === session.user?.id)
      return toasts.show('You are logged in here already. Open the link on your other device.')
    const choice = await questions.ask({
      title: `Log in as ${isolated(user.name)}?`,
      text: `Go on only if you made this link yourself, on another device, or asked an admin for it.${await cost()}`,
      choices: [session.user ? 'Replace my login' : 'Log in'],
      cancel: 'Cancel',
    })
    if (choice) await session.logInByLink(secret)
  }

  watch(
    () => route.hash,
    (hash) => {
      if (!hash.startsWith(LINK_MARK)) return
      // The secret is wiped from the address, so that Back or a reload does not bring it up again.
      router.replace({ path: route.path, query: route.query })
      toasts.attempt(() => offer(hash.slice(LINK_MARK.length)))
    },
    { immediate: true },
  )
}
