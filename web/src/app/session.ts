import { defineStore } from 'pinia'
import { ref, shallowRef } from 'vue'
import { isRefusal, request } from '@/net/http'
import { tabToken } from '@/net/tabToken'
import type { CurrentSession, LogIn, Session, User } from '@/protocol'

export type Scope = 'browser' | 'tab'

export const useSession = defineStore('session', () => {
  const user = shallowRef<User | null>(null)
  const known = ref(false)
  const scope = ref<Scope>('browser')
  /** What has been typed into a name field, so that nobody has to type it twice. */
  const draft = ref('')
  const prompt = shallowRef<{ scope: Scope; close(loggedIn: boolean): void } | null>(null)

  async function load(): Promise<void> {
    try {
      user.value = (await request<CurrentSession>('GET', '/sessions/current')).user
    } catch (error) {
      if (!isRefusal(error, 'UNAUTHENTICATED')) throw error
      if (tabToken.get()) {
        tabToken.clear()
        return load()
      }
      user.value = null
    }
    scope.value = tabToken.get() ? 'tab' : 'browser'
    known.value = true
  }

  async function logIn(name: string, to: Scope) {
    const session = await request<Session>('POST', '/sessions', { name, cookie: to === 'browser' } satisfies LogIn)
    if (to === 'tab') tabToken.set(session.token)
    else tabToken.clear()
    user.value = session.user
    scope.value = to
    known.value = true
    draft.value = ''
  }

  async function logOut() {
    await request('DELETE', '/sessions/current').catch((error) => {
      if (!isRefusal(error, 'UNAUTHENTICATED')) throw error
    })
    await load()
  }

  function askName(to: Scope): Promise<boolean> {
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

  /** False if the user would rather not give a name. */
  async function ensure(): Promise<boolean> {
    if (!known.value) await load()
    if (!user.value && draft.value.trim()) await logIn(draft.value, 'browser')
    return user.value !== null || askName('browser')
  }

  /** Runs `work` under a login, asking for a name if there is none or the server has forgotten it. */
  async function named(work: () => Promise<unknown>): Promise<void> {
    if (!(await ensure())) return
    try {
      await work()
    } catch (error) {
      if (!isRefusal(error, 'UNAUTHENTICATED')) throw error
      await load()
      if (await ensure()) await work()
    }
  }

  return { user, known, scope, draft, prompt, load, logIn, logOut, askName, named }
})
