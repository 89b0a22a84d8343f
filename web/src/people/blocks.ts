import { defineStore } from 'pinia'
import { shallowRef, watch } from 'vue'
import { useSession } from '@/account/session'
import { useLoading } from '@/feedback/loading'
import { useQuestions } from '@/feedback/questions'
import { useToasts } from '@/feedback/toasts'
import { request } from '@/net/http'
import type { Blocked, User } from '@/protocol'
import { isolated } from '@/words/text'

/** The people whose invitations and talk the user does not get. The list is fetched when it is first used. */
export const useBlocks = defineStore('blocks', () => {
  const session = useSession()
  const toasts = useToasts()
  const questions = useQuestions()
  const users = shallowRef<User[]>([])
  /** Counts changes, because a list that was asked for before the latest one is out of date. */
  let changes = 0

  const { load } = useLoading(async () => {
    if (!session.user) return
    const before = changes
    const answer = await request<Blocked>('GET', '/me/blocks')
    if (before === changes) users.value = answer.users
    else load()
  })

  const has = (id: string) => users.value.some((user) => user.id === id)

  const change = (method: 'POST' | 'DELETE', { id, name }: User) =>
    toasts.attempt(async () => {
      await request(method, `/me/blocks/${id}`)
      changes++
      users.value = [...users.value.filter((user) => user.id !== id), ...(method === 'POST' ? [{ id, name }] : [])]
    })

  /** A refusal is shown as a toast. Afterwards, `has` says whether it worked. */
  const block = (user: User) => change('POST', user)
  const unblock = (user: User) => change('DELETE', user)

  async function askToBlock(user: User) {
    const choice = await questions.ask({
      title: `Block ${isolated(user.name)}?`,
      text: 'Their invitations are declined, now and later, and you will not see their talk. You can undo this under People.',
      choices: ['Block'],
      cancel: 'Cancel',
    })
    if (choice) await block(user)
  }

  watch(
    () => session.user?.id,
    () => {
      changes++
      users.value = []
      load()
    },
    { immediate: true },
  )
  return { users, has, load, block, unblock, askToBlock }
})
