import type { Code, Problem } from '@/protocol'
import { tabToken } from './tabToken'

export const API = '/api/v1'
const TIMEOUT_MS = 12_000

export class Refusal extends Error {
  readonly code: Code
  readonly gameId?: string

  constructor(problem: Problem) {
    super(problem.message)
    this.code = problem.code
    this.gameId = problem.game_id
  }
}

export function isRefusal(error: unknown, ...codes: Code[]): error is Refusal {
  return error instanceof Refusal && codes.includes(error.code)
}

const unavailable = (message: string) => new Refusal({ code: 'UNAVAILABLE', message })

export async function request<T>(method: 'GET' | 'POST' | 'DELETE', path: string, body?: object): Promise<T> {
  const token = tabToken.get()
  const response = await fetch(API + path, {
    method,
    headers: {
      ...(body && { 'Content-Type': 'application/json' }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw unavailable('The server could not be reached.')
  })
  if (response.status === 204) return undefined as T
  const answer = await response.json().catch(() => null)
  if (response.ok && answer) return answer
  throw answer?.code ? new Refusal(answer) : unavailable('The server is not answering properly.')
}

export function query(fields: Record<string, string | number | boolean | null | undefined>): string {
  const given = Object.entries(fields).filter(([, value]) => value != null && value !== '')
  return given.length ? `?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}` : ''
}
