import type { AdminAct } from '@/protocol'
import { say, type Sentence } from '@/words/sentence'

/** What an admin did, to follow their name. */
const DEEDS: Record<Exclude<AdminAct['type'], 'use_link'>, (user: Sentence) => Sentence> = {
  make_admin: (user) => say`made ${user} an admin`,
  unmake_admin: (user) => say`took the admin’s rights from ${user}`,
  rename: (user) => say`renamed the member who is now ${user}`,
  mute: (user) => say`muted ${user}`,
  unmute: (user) => say`unmuted ${user}`,
  ban: (user) => say`banned ${user}`,
  unban: (user) => say`lifted the ban on ${user}`,
  make_link: (user) => say`made a login link for ${user}`,
  make_link_ending_devices: (user) => say`made a login link for ${user}, and logged out their devices`,
  export: (user) => say`exported the data of ${user}`,
  delete: () => say`deleted an account`,
  make_invite: () => say`made an invitation`,
  withdraw_invite: () => say`withdrew an invitation`,
  end_game: () => say`ended a game`,
  remove_message: (user) => say`removed a message by ${user}`,
  dismiss_report: (user) => say`dismissed a report of a message by ${user}`,
  start_tournament: () => say`started a tournament`,
  end_tournament: () => say`ended a tournament`,
  rename_tournament: () => say`renamed a tournament`,
  remove_from_tournament: (user) => say`removed ${user} from a tournament`,
  enter_in_tournament: (user) => say`entered ${user} in a tournament`,
}

export function sentenceOf({ type, by, operator, user }: AdminAct): Sentence {
  const whom = user ? say`${{ name: user.name }}` : say`a member`
  const actor = by ? say`${{ name: by.name }}` : operator && say`${{ name: operator, tag: 'command line' }}`
  if (type === 'use_link') return say`A device logged in as ${whom} with a link from ${actor || 'the command line'}.`
  // A newer server may log what this app does not know.
  const deed = DEEDS[type]?.(whom) ?? say`did something else (${type})`
  return say`${actor || 'Somebody at the command line'} ${deed}.`
}
