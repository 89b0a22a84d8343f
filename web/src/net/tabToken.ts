import { tabStorage } from './storage'

const KEY = 'facedown.token'

/** Where site data is blocked, the login lasts as long as the page. */
let unsaved: string | null = null

/** A login of this tab's own. While there is one, it counts instead of the browser's cookie. */
export const tabToken = {
  get: () => unsaved ?? tabStorage.get(KEY),

  set(token: string) {
    unsaved = tabStorage.set(KEY, token) ? null : token
  },

  clear() {
    unsaved = null
    tabStorage.remove(KEY)
  },
}
