import { site } from '@/net/site'

const isApple = () =>
  /iPhone|iPad/.test(navigator.userAgent) || (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1)

/** Why this browser cannot get notices by push, or null if it can. */
export function pushObstacle(): string | null {
  if (!isSecureContext) {
    return 'Browsers send notifications only for sites with HTTPS, and this one uses plain HTTP. Whoever runs the server can change that.'
  }
  if (!('serviceWorker' in navigator && 'PushManager' in window && 'Notification' in window)) {
    return isApple() && !matchMedia('(display-mode: standalone)').matches
      ? `On an iPhone or iPad, notifications need ${site.name} on the home screen. Tap Share, then Add to Home Screen, and open it from there.`
      : 'This browser cannot get notifications, or not in a private window.'
  }
  return Notification.permission === 'denied'
    ? 'Notifications are blocked for this site. You can allow them in the settings of your browser or phone.'
    : null
}
