import { computed, inject, type InjectionKey, provide, reactive, shallowRef } from 'vue'
import { useSession } from '@/account/session'
import { useKinds } from '@/kinds/kinds'
import { useRemembered } from '@/net/remembered'
import { useBlocks } from '@/people/blocks'
import type { ChatMessage, User } from '@/protocol'
import { useConnection } from '@/table/connection'
import { type Name, nameAt } from '@/words/names'
import { useConversation } from './conversation'
import { TABLE, useWriting } from './writing'

export type Talk = ReturnType<typeof createTalk>

/** Talk at the open game. It outlives every component that shows it, so a draft survives any change of the page. */
export function createTalk(gameId: string) {
  const session = useSession()
  const path = `/games/${gameId}/chat`
  const kinds = useKinds()
  const offered = computed(() => kinds.hasTalk)

  /** Names by user id. A mute holds at every table. */
  const mutes = useRemembered('facedown.talk.muted', 500)
  /** For each user and game, the time of the newest message that was in sight. */
  const marks = useRemembered('facedown.talk.read', 100)
  const markName = () => `${gameId} ${session.user?.id ?? ''}`
  const isMuted = (user: User) => mutes.all.value.has(user.id)
  const blocks = useBlocks()
  const isHidden = (user: User) => isMuted(user) || blocks.has(user.id)
  const isOwn = (message: ChatMessage) => message.user.id === session.user?.id && !message.by_bot

  /** The last few messages that came live from others. History that is fetched is not news. */
  const heard = shallowRef<ChatMessage[]>([])
  const conversation = useConversation(
    path,
    () => offered.value,
    (message) => {
      if (!isOwn(message) && !isHidden(message.user)) heard.value = [...heard.value.slice(-4), message]
    },
  )
  const news = computed(() => heard.value.filter(({ id }) => !conversation.removed.has(id)))
  const messages = computed(() => conversation.messages.value.filter(({ user }) => !isHidden(user)))
  const unread = computed(() => {
    const mark = Date.parse(marks.all.value.get(markName()) ?? '') || 0
    return messages.value.filter((message) => Date.parse(message.at) > mark && !isOwn(message)).length
  })
  /** The others who have said something here, muted or not. */
  const speakers = computed(() => [
    ...new Map(
      conversation.messages.value
        .filter(({ user }) => user.id !== session.user?.id)
        .map((said) => [said.user.id, said]),
    ).values(),
  ])

  const connection = useConnection()
  // A computed of its own, so that a move, which leaves the seats as they are, redraws no message.
  const seats = computed(() => connection.latest?.seats ?? [])
  const seatedNames = computed(
    () => new Map(seats.value.map(({ user, seat }) => [user?.id, nameAt(seats.value, seat)])),
  )

  /** Anyone can take a player's name. In the other channels, the channel's label tells the two apart. */
  const speakerOf = ({ user, channel }: ChatMessage): Name =>
    seatedNames.value.get(user.id) ?? { name: user.name, tag: channel === TABLE ? 'no seat' : undefined }

  return reactive({
    ...useWriting(path, conversation),
    gameId,
    offered,
    channels: conversation.channels,
    trouble: conversation.trouble,
    messages,
    news,
    unread,
    speakers,
    /** Whether the sheet is open, in a window too narrow for the column. */
    open: false,
    /** Set while keys are being typed, when nothing else should take the focus. */
    typing: false,
    remove: conversation.remove,
    speakerOf,
    isMuted,
    toggleMute: (user: User) => mutes.set(user.id, isMuted(user) ? undefined : user.name),
    markRead: () => marks.set(markName(), conversation.messages.value.at(-1)?.at),
  })
}

const TALK: InjectionKey<Talk> = Symbol('talk')

export const provideTalk = (talk: Talk) => provide(TALK, talk)

/** For components below the game's page, which provides it. */
export const useTalk = () => inject(TALK)!
