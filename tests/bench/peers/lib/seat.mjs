export const anyOf = (choices) => choices[Math.floor(Math.random() * choices.length)]

// One player's connection, the same for every peer. A client adds move() and close().
export class Seat {
  view = { seq: -1 } // { seq, active, over }
  bytes = 0 // websocket payload received
  #waiter

  attach(ws) {
    this.ws = ws
    ws.on('message', (data) => (this.bytes += data.byteLength))
    ws.on('error', () => {})
  }

  update(view) {
    this.view = view
    if (this.#waiter && view.seq >= this.#waiter.seq) this.#waiter.resolve(performance.now())
  }

  // Resolves with the time at which this seat saw move number `seq`.
  reach(seq) {
    if (this.view.seq >= seq) return Promise.resolve(performance.now())
    return new Promise((resolve) => (this.#waiter = { seq, resolve }))
  }
}
