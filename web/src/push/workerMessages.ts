/** What the service worker says to a window. `where` comes with a port, on which the window answers with its path. */
export type WorkerMessage = { type: 'where' } | { type: 'open'; path: string }
