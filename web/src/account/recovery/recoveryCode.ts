import { request } from '@/net/http'
import type { RecoveryCode } from '@/protocol'

let making: Promise<RecoveryCode> | null = null

/** Each code ends the one before it, so callers at the same time share one request, and none is given a dead code. */
export async function makeRecoveryCode(): Promise<string> {
  making ??= request<RecoveryCode>('POST', '/me/recovery').finally(() => (making = null))
  return (await making).code
}
