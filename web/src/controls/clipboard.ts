/** Resolves to whether it worked. Select the text first: plain HTTP has no clipboard API, only the old command. */
export const copyText = (text: string) =>
  (navigator.clipboard?.writeText(text) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand('copy'),
  )
