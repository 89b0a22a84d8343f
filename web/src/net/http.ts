import type { Challenge, Code, Problem, Proof } from '@/protocol'
import { browserKey, type Key } from './browserKey'
import { PREFIX } from './prefix'
import type { Purpose } from './signing'
import { tabToken } from './tabToken'

export const API = `${PREFIX}/api/v1`
/** The first type asks for talk, hints and reviews even of a game that has a download of the same name. */
const ACCEPT = 'application/vnd.facedown+json, */*'
const TIMEOUT_MS = 12_000
/** An export of years of games is long, and a phone's connection may be slow. */
const FILE_TIMEOUT_MS = 300_000

export class Refusal extends Error {
  readonly code: Code
  readonly gameId?: string
  /** The seconds after which a limit lets the request through. */
  readonly retryAfter?: number

  constructor(problem: Problem) {
    super(problem.message)
    this.code = problem.code
    this.gameId = problem.game_id
    this.retryAfter = problem.retry_after
  }
}

export function isRefusal(error: unknown, ...codes: Code[]): error is Refusal {
  return error instanceof Refusal && codes.includes(error.code)
}

/** Whether a login was refused because its user is banned. A misconfigured proxy causes the same code. */
export const isBan = (error: unknown) => isRefusal(error, 'FORBIDDEN') && /\bbanned\b/i.test(error.message)

const unavailable = (message: string) => new Refusal({ code: 'UNAVAILABLE', message })

type Method = 'GET' | 'POST' | 'PATCH' | 'DELETE'

/**
 * The header that names the expected user. Without it, a request whose cookie is missing would quietly get the public's
 * view.
 */
export const asUser = (id: string) => ({ 'Facedown-User': id })

/** The key behind this tab's login, if there is one. */
export const ownKey = () => (tabToken.get() ? null : browserKey.get())

function credentials(): Record<string, string> {
  const [token, key] = [tabToken.get(), ownKey()]
  return token ? { Authorization: `Bearer ${token}` } : key ? asUser(key.user) : {}
}

/**
 * Makes a call under this tab's login. If the cookie was lost, logs in again with the browser's key and repeats the
 * call.
 */
async function loggedIn<T>(call: (headers: Record<string, string>) => Promise<T>): Promise<T> {
  const key = ownKey()
  try {
    return await call(credentials())
  } catch (error) {
    if (!key || !isRefusal(error, 'UNAUTHENTICATED')) throw error
    await regain(key)
    return call(credentials())
  }
}

export const request = <T>(method: Method, path: string, body?: object) =>
  loggedIn((headers) => send<T>(method, path, body, headers))

export const requestFile = (path: string) =>
  loggedIn(async (headers) => (await exchange('GET', path, undefined, headers, FILE_TIMEOUT_MS)).blob().catch(garbled))

let regaining: Promise<boolean> | null = null

/**
 * Gets a new cookie, with one request for all callers at the same time. Resolves to false if the key has been revoked.
 */
export function regain(key: Key): Promise<boolean> {
  return (regaining ??= logInWith(key).finally(() => (regaining = null)))
}

async function logInWith(key: Key): Promise<boolean> {
  try {
    await send('POST', '/sessions/key', { user: key.user, ...(await prove(key, 'log in')) })
    return true
  } catch (error) {
    if (!isRefusal(error, 'UNAUTHENTICATED')) throw error
    browserKey.discard(key)
    return false
  }
}

export const loadSigning = () =>
  import('./signing').catch(() => {
    throw unavailable('Part of this page could not be loaded. Reload it.')
  })

export async function prove(key: Key, purpose: Purpose): Promise<Proof> {
  const { proof } = await loadSigning()
  return proof(key, purpose, (await send<Challenge>('POST', '/sessions/challenge')).challenge)
}

export async function send<T>(method: Method, path: string, body?: object, headers = {}): Promise<T> {
  const response = await exchange(method, path, body, headers)
  return response.status === 204 ? (undefined as T) : response.json().catch(garbled)
}

async function exchange(
  method: Method,
  path: string,
  body: object | undefined,
  headers: object,
  timeoutMs = TIMEOUT_MS,
): Promise<Response> {
  const response = await fetch(API + path, {
    method,
    headers: { Accept: ACCEPT, ...(body && { 'Content-Type': 'application/json' }), ...headers },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(timeoutMs),
  }).catch(() => {
    throw unavailable('The server could not be reached.')
  })
  if (response.ok) return response
  const problem = await response.json().catch(garbled)
  if (!problem?.code) garbled()
  throw new Refusal(problem)
}

function garbled(): never {
  throw unavailable('The server is not answering properly.')
}

export function query(fields: Record<string, string | number | boolean | null | undefined>): string {
  const given = Object.entries(fields).filter(([, value]) => value != null && value !== '')
  return given.length ? `?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}` : ''
}
