import { useQuestions } from '@/feedback/questions'
import { isRefusal, request } from '@/net/http'
import type { ChatMessage } from '@/protocol'
import { isolated } from '@/words/text'

const MOST_QUOTED = 120

function quoted({ user, text }: ChatMessage): string {
  const letters = [...text]
  const short = letters.length > MOST_QUOTED ? `${letters.slice(0, MOST_QUOTED).join('')}…` : text
  return `${isolated(user.name)} said: “${isolated(short)}”`
}

/** For a request whose aim is that something is gone, which another admin may have seen to. */
export function unlessGone(error: unknown) {
  if (!isRefusal(error, 'NOT_FOUND')) throw error
}

const pathOf = (gameId: string, { id }: ChatMessage) => `/games/${gameId}/chat/${encodeURIComponent(id)}`

export const reportMessage = (gameId: string, message: ChatMessage) =>
  request('POST', `${pathOf(gameId, message)}/report`)

export const removeMessage = (gameId: string, message: ChatMessage) =>
  request('DELETE', `/admin${pathOf(gameId, message)}`).catch(unlessGone)

export const dismissReport = (gameId: string, message: ChatMessage) =>
  request('DELETE', `/admin${pathOf(gameId, message)}/report`).catch(unlessGone)

export const askToReport = (message: ChatMessage) =>
  useQuestions().ask({
    title: 'Report this message?',
    text: `${quoted(message)} The admins will see it, and that you reported it.`,
    choices: ['Report it'],
    cancel: 'Cancel',
  })

export const askToRemove = (message: ChatMessage) =>
  useQuestions().ask({
    title: 'Remove this message?',
    text: `${quoted(message)} It goes for everybody, and cannot be brought back.`,
    choices: ['Remove it'],
    cancel: 'Cancel',
  })
