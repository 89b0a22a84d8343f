import { defineStore } from 'pinia'
import { shallowRef } from 'vue'

export interface Question {
  title: string
  text: string
  /** Button labels. The last is the main one. */
  choices: string[]
  cancel: string
}

export const useQuestions = defineStore('questions', () => {
  const open = shallowRef<(Question & { answer(choice: string | null): void }) | null>(null)

  /** Resolves to the label that was chosen, or null. */
  function ask(question: Question): Promise<string | null> {
    open.value?.answer(null)
    return new Promise((resolve) => {
      open.value = {
        ...question,
        answer(choice) {
          open.value = null
          resolve(choice)
        },
      }
    })
  }

  return { open, ask }
})
