import type { Router } from 'vue-router'
import type { WorkerMessage } from './workerMessages'

/** Tells the service worker which page this window shows, and opens the page of a notification that was tapped. */
export function answerWorker(router: Router) {
  function answer({ data, ports }: MessageEvent<WorkerMessage>) {
    if (data.type === 'where') ports[0]?.postMessage(router.currentRoute.value.path)
    else if (data.type === 'open') router.push(data.path)
  }

  try {
    navigator.serviceWorker?.addEventListener('message', answer)
  } catch {
    // Where site data is blocked, even reading `serviceWorker` may throw.
  }
}
