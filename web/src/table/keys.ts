import { onScopeDispose } from 'vue'

const TYPING = 'input:not([type=radio], [type=checkbox]), textarea, select'
const PRESSED_BY_SPACE = 'button, summary, input[type=checkbox], input[type=radio]:not(:checked)'

/** A shortcut, by `KeyboardEvent.key`. It gives way to dialogs and to a focused control that uses the key itself. */
export function useKey(key: string, press: () => void, { repeats = false } = {}) {
  function onKey(event: KeyboardEvent) {
    if (event.key !== key || event.ctrlKey || event.metaKey || event.altKey) return
    const taken = key === ' ' ? `${TYPING}, ${PRESSED_BY_SPACE}` : TYPING
    if (document.querySelector('dialog[open]') || document.activeElement?.matches(taken)) return
    event.preventDefault()
    if (repeats || !event.repeat) press()
  }
  addEventListener('keydown', onKey)
  onScopeDispose(() => removeEventListener('keydown', onKey))
}
