import { defineStore } from 'pinia'
import { computed, ref, watch } from 'vue'
import { useAttempts } from '@/feedback/attempts'
import { isRefusal, request } from '@/net/http'
import { browserStorage } from '@/net/storage'
import { pushObstacle } from './obstacles'
import { closeNotifications, subscribe, unsubscribe } from './subscription'

/** The id of the user who turned push on in this browser. Whoever logs in next has not agreed to it. */
const WANTED_BY = 'facedown.push.user'
const OFFER_DISMISSED = 'facedown.push.dismissed'

export interface Login {
  userId: string
  /** Whether the login is this tab's own. The browser has one subscription, which belongs to the browser's login. */
  tabOnly: boolean
}

/** Whether this browser gets notices by push. */
export const usePush = defineStore('push', () => {
  const { busy, problem, attempt } = useAttempts()
  const login = ref<Login | null>(null)
  const wantedBy = ref<string | null>(null)
  const dismissed = ref(false)
  const browserObstacle = ref<string | null>(null)
  const granted = ref(false)

  /** Another tab, or the browser's settings, may have changed any of this. */
  function look() {
    wantedBy.value = browserStorage.get(WANTED_BY)
    dismissed.value ||= browserStorage.get(OFFER_DISMISSED) !== null
    browserObstacle.value = pushObstacle()
    granted.value = !browserObstacle.value && Notification.permission === 'granted'
  }

  const obstacle = computed(() =>
    login.value?.tabOnly ? 'A login that lasts only as long as this tab gets no notifications.' : browserObstacle.value,
  )
  const on = computed(() => granted.value && !obstacle.value && wantedBy.value === login.value?.userId)
  const offered = computed(() => login.value?.tabOnly === false && !on.value && !dismissed.value)

  async function forget() {
    browserStorage.remove(WANTED_BY)
    look()
    await unsubscribe().catch(() => {})
  }

  async function register() {
    try {
      await subscribe()
    } catch (error) {
      if (isRefusal(error, 'FORBIDDEN')) await forget()
      throw error
    }
  }

  async function turnOn() {
    const userId = login.value?.userId
    // Safari asks only while the tap is being handled, so nothing may be awaited before this.
    await Notification.requestPermission()
    look()
    if (!granted.value && !obstacle.value) problem.value = 'The browser was not given permission.'
    if (!granted.value || !userId) return
    await register()
    browserStorage.set(WANTED_BY, userId)
    look()
  }

  async function turnOff() {
    await forget()
    await request('DELETE', '/me/push')
  }

  function dismissOffer() {
    dismissed.value = true
    browserStorage.set(OFFER_DISMISSED, 'yes')
  }

  look()
  for (const type of ['focus', 'storage', 'visibilitychange']) addEventListener(type, look)
  watch(login, (current) => {
    if (on.value) attempt(register)
    else if (current && !current.tabOnly && wantedBy.value && wantedBy.value !== current.userId) forget()
  })

  return {
    login,
    on,
    offered,
    obstacle,
    busy,
    problem,
    turnOn: () => attempt(turnOn),
    turnOff: () => attempt(turnOff),
    dismissOffer,
    /** Takes a game's notification off the screen, once the game itself is in sight. */
    clear: (gameId: string) => void (on.value && closeNotifications(gameId).catch(() => {})),
  }
})
