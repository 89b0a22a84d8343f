import { inject, type InjectionKey, onScopeDispose, provide } from 'vue'

const TYPING = 'input:not([type=radio], [type=checkbox]), textarea, select'
const PRESSED_BY_SPACE = 'button, summary, input[type=checkbox], input[type=radio]:not(:checked)'
const LISTENING: InjectionKey<() => boolean> = Symbol('keys')

function takersOf(key: string): string {
  if (key === ' ') return `${TYPING}, ${PRESSED_BY_SPACE}`
  return key.startsWith('Arrow') ? `${TYPING}, input[type=radio]` : TYPING
}

/** Says when the shortcuts of the components below this one work. */
export const provideShortcuts = (listening: () => boolean) => provide(LISTENING, listening)

/** A shortcut, by `KeyboardEvent.key`. It gives way to dialogs and to a focused control that uses the key itself. */
export function useKey(key: string, press: () => void, { repeats = false } = {}) {
  const listening = inject(LISTENING, () => true)
  function onKey(event: KeyboardEvent) {
    if (event.key !== key || event.ctrlKey || event.metaKey || event.altKey) return
    if (event.defaultPrevented || !listening()) return
    if (document.querySelector('dialog[open]') || document.activeElement?.matches(takersOf(key))) return
    event.preventDefault()
    if (repeats || !event.repeat) press()
  }
  addEventListener('keydown', onKey)
  onScopeDispose(() => removeEventListener('keydown', onKey))
}
