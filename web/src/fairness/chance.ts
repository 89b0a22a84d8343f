// The derivation in docs/shuffles.md.
import { hmac } from '@noble/hashes/hmac.js'
import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js'

export const commitmentOf = (seed: string) => bytesToHex(sha256(hexToBytes(seed)))

export function keyOf(seed: string, entropy: string[]): Uint8Array {
  const parts = entropy.map(utf8ToBytes).flatMap((text) => {
    const length = new Uint8Array(4)
    new DataView(length.buffer).setUint32(0, text.length)
    return [length, text]
  })
  return hmac(sha256, hexToBytes(seed), concatBytes(...parts))
}

function* words(key: Uint8Array, number: number): Generator<number, never> {
  for (let block = 0; ; block++) {
    const bytes = hmac(sha256, key, utf8ToBytes(`draw/${number}/${block}`))
    const view = new DataView(bytes.buffer, bytes.byteOffset)
    for (let at = 0; at < bytes.length; at += 4) yield view.getUint32(at)
  }
}

/** The numbers for one shuffle or roll. */
export function draw(key: Uint8Array, number: number) {
  const source = words(key, number)

  function below(bound: number): number {
    if (!(bound >= 1 && bound <= 2 ** 32)) throw new RangeError(`No number can be drawn below ${bound}.`)
    for (;;) {
      const word = source.next().value
      if (word < 2 ** 32 - (2 ** 32 % bound)) return word % bound
    }
  }

  function shuffled<T>(items: T[]): T[] {
    const result = [...items]
    for (let last = result.length - 1; last > 0; last--) {
      const chosen = below(last + 1)
      ;[result[last], result[chosen]] = [result[chosen]!, result[last]!]
    }
    return result
  }

  return { below, shuffled }
}
