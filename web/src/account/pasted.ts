import { LINK_MARK } from './devices/deviceLinks'
import { INVITE_MARK } from './invitation'

export interface Pasted {
  type: 'invitation' | 'device link' | 'other link' | 'code'
  code: string
}

/** What was pasted into a field for a link or a code. A link often comes with the words of a message around it. */
export function readPasted(text: string): Pasted {
  // A device link has a dot in it, but a dot at the end belongs to the message.
  const after = (mark: string) => new RegExp(`${mark}([\\w.-]*[\\w-])`).exec(text)?.[1]
  const [invite, secret] = [after(INVITE_MARK), after(LINK_MARK)]
  if (invite) return { type: 'invitation', code: invite }
  if (secret) return { type: 'device link', code: secret }
  return { type: text.includes('/') ? 'other link' : 'code', code: text.trim() }
}
