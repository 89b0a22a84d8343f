const KEY = 'facedown.token'

/** A login of this tab's own. While there is one, it counts instead of the browser's cookie. */
export const tabToken = {
  get: () => sessionStorage.getItem(KEY),
  set: (token: string) => sessionStorage.setItem(KEY, token),
  clear: () => sessionStorage.removeItem(KEY),
}
