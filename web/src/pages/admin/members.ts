import { useQuestions } from '@/feedback/questions'
import { request } from '@/net/http'
import type { ChangeMember, Member, User } from '@/protocol'
import { isolated } from '@/words/text'

export const changeMember = ({ id }: User, change: ChangeMember) =>
  request<Member>('PATCH', `/admin/users/${id}`, change)

export const askToMute = ({ name }: User) =>
  useQuestions().ask({
    title: `Mute ${isolated(name)}?`,
    text: 'They can still play, but cannot talk at any table or change their name. You can undo this under Members.',
    choices: ['Mute them'],
    cancel: 'Cancel',
  })

export const askToBan = ({ name }: User) =>
  useQuestions().ask({
    title: `Ban ${isolated(name)}?`,
    text:
      'They are shut out at once, and taken off their tables: they lose a game for two, and at a larger table a bot ' +
      'plays on for them. You can lift the ban under Members, but that gives no seat back.',
    choices: ['Ban them'],
    cancel: 'Cancel',
  })
