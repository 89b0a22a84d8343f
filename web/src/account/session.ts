import { defineStore } from 'pinia'
import { computed, ref, shallowRef } from 'vue'
import { browserKey } from '@/net/browserKey'
import { isBan, isRefusal, Refusal, request } from '@/net/http'
import { site } from '@/net/site'
import { blocksSiteData } from '@/net/storage'
import { tabToken } from '@/net/tabToken'
import type { CurrentSession, LogIn, Session, User } from '@/protocol'
import { registerKey } from './devices/registerKey'

export type Scope = 'browser' | 'tab'

function unlessLoggedOut(error: unknown): null {
  if (!isRefusal(error, 'UNAUTHENTICATED')) throw error
  return null
}

export const useSession = defineStore('session', () => {
  const user = shallowRef<User | null>(null)
  const known = ref(false)
  const banned = ref(false)
  /** Whether the site may be read. While it may not, no page is shown and nothing is asked of the server. */
  const admitted = computed(() => !banned.value && (user.value !== null || !site.members_only))
  const scope = ref<Scope>('browser')
  /** What has been typed into a name field, so that nobody has to type it twice. */
  const draft = ref('')
  const prompt = shallowRef<{ scope: Scope; close(loggedIn: boolean): void } | null>(null)

  /** Counts new logins, because an answer that was asked for before the latest login is out of date. */
  let adopted = 0

  /** Lets work run that nobody waits for. If the server refuses it, the next visit tries again. */
  function inBackground(work: Promise<void>) {
    work.catch((error) => {
      if (!(error instanceof Refusal)) throw error
    })
  }

  function setUser(next: User | null, isBanned = false) {
    banned.value = isBanned
    if (next?.id !== user.value?.id || next?.name !== user.value?.name) user.value = next
    scope.value = tabToken.get() ? 'tab' : 'browser'
    known.value = true
    if (next && scope.value === 'browser') inBackground(registerKey(next.id))
  }

  async function load(): Promise<void> {
    const [login, adoptedBefore] = [tabToken.get(), adopted]
    const found = await request<CurrentSession>('GET', '/sessions/current').catch((error) =>
      isBan(error) ? ('banned' as const) : unlessLoggedOut(error),
    )
    if (login !== tabToken.get() || adopted !== adoptedBefore) return load()
    // The key and the token are kept, because they work again when the ban is lifted.
    if (found === 'banned') return setUser(null, true)
    if (found || !login) return setUser(found?.user ?? null)
    tabToken.clear()
    return load()
  }

  function adopt(session: Session, to: Scope) {
    // A browser that blocks site data has most likely dropped the cookie too.
    if (to === 'tab' || blocksSiteData()) {
      tabToken.set(session.token)
    } else {
      tabToken.clear()
      browserKey.clear()
    }
    adopted++
    setUser(session.user)
    draft.value = ''
  }

  async function logIn(name: string, to: Scope, invite?: string) {
    adopt(await request<Session>('POST', '/sessions', { name, invite, cookie: to === 'browser' } satisfies LogIn), to)
  }

  async function recover(code: string, endDevices: boolean) {
    adopt(await request<Session>('POST', '/sessions/recovery', { code, end_devices: endDevices }), 'browser')
  }

  /** Replaces this tab's login if it has its own, and otherwise the browser's, which the server then ends. */
  async function logInByLink(secret: string) {
    const to = scope.value
    const session = await request<Session>('POST', '/sessions/link', { secret, cookie: to === 'browser' })
    if (to === 'tab') inBackground(request('DELETE', '/sessions/current'))
    adopt(session, to)
  }

  /** Resolves to the name as the server has tidied it. */
  async function rename(name: string): Promise<string> {
    user.value = (await request<CurrentSession>('PATCH', '/sessions/current', { name })).user
    return user.value.name
  }

  async function logOut() {
    const from = scope.value
    await request('DELETE', '/sessions/current').catch(unlessLoggedOut)
    if (from === 'browser') browserKey.clear()
    await load()
  }

  async function askName(to: Scope): Promise<boolean> {
    // A name alone gets nobody into a members-only site, and the door asks for the rest.
    if (site.members_only || banned.value) return false
    return new Promise((resolve) => {
      prompt.value = {
        scope: to,
        close(loggedIn) {
          prompt.value = null
          resolve(loggedIn)
        },
      }
    })
  }

  /** Makes sure that there is a login. Resolves to false if the user would rather not give a name. */
  async function ensure(): Promise<boolean> {
    if (!known.value) await load()
    if (!user.value && draft.value.trim()) await logIn(draft.value, 'browser')
    return user.value !== null || askName('browser')
  }

  /** Runs `work` under a login, asking for a name if there is none or the server has forgotten it. */
  async function withLogin(work: () => Promise<unknown>): Promise<void> {
    if (!(await ensure())) return
    try {
      await work()
    } catch (error) {
      if (!isRefusal(error, 'UNAUTHENTICATED')) throw error
      await load()
      if (await ensure()) await work()
    }
  }

  browserKey.watch(() => inBackground(load()))
  return {
    user,
    known,
    banned,
    admitted,
    scope,
    draft,
    prompt,
    load,
    logIn,
    logInByLink,
    recover,
    rename,
    logOut,
    askName,
    withLogin,
  }
})
