import { useQuestions } from '@/feedback/questions'
import { request } from '@/net/http'
import type { ChangeMember, Member, User } from '@/protocol'
import { isolated } from '@/words/text'

export const changeMember = ({ id }: User, change: ChangeMember) =>
  request<Member>('PATCH', `/admin/users/${id}`, change)

export const askToMute = ({ name }: User) =>
  useQuestions().ask({
    title: `Mute ${isolated(name)}?`,
    text: 'They can still play, but cannot talk, change their name or set up a tournament. You can undo this under Members.',
    choices: ['Mute them'],
    cancel: 'Cancel',
  })

export const askToBan = ({ name }: User) =>
  useQuestions().ask({
    title: `Ban ${isolated(name)}?`,
    text:
      'They are shut out at once, and taken off their tables: a game for two or a co-operative one ends, and at any ' +
      'other a bot plays on for them. You can lift the ban under Members, but that gives no seat back.',
    choices: ['Ban them'],
    cancel: 'Cancel',
  })
