// Pages served over plain HTTP have no WebCrypto, so signing is done in JavaScript, which is loaded on demand.
import { etc, hashes, keygen, sign } from '@noble/ed25519'
import { sha512 } from '@noble/hashes/sha2.js'
import type { Proof } from '@/protocol'
import type { Key } from './browserKey'

hashes.sha512 = sha512

export type Purpose = 'add key' | 'log in'

export function newKey(user: string): Key {
  const { secretKey, publicKey } = keygen()
  return { user, secret: etc.bytesToHex(secretKey), public: etc.bytesToHex(publicKey) }
}

export function proof(key: Key, purpose: Purpose, challenge: string): Proof {
  const text = [`facedown ${purpose}`, location.origin, key.user, challenge].join('\n')
  const signature = sign(new TextEncoder().encode(text), etc.hexToBytes(key.secret))
  return { key: key.public, origin: location.origin, challenge, signature: etc.bytesToHex(signature) }
}
