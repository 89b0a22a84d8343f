import type { Card, GameEvent, Look, Rules, StackRule, VariableRule } from '@/protocol'

const OPEN = { per_seat: false, owner: 'faces', others: 'faces', observers: 'faces', public: 'faces' } as const

export const stackRule = (name: string, change: Partial<StackRule> = {}): StackRule => ({ ...OPEN, name, ...change })

export const variableRule = (name: string, change: Partial<VariableRule> = {}): VariableRule => ({
  ...OPEN,
  name,
  initial: 0,
  ...change,
})

export const rulesWith = (look?: Look, change: Partial<Rules> = {}): Rules => ({
  version: 1,
  title: 'Test',
  text: '',
  decks: [{ name: 'cards', faces: ['QS', '2H', '10D'], values: {} }],
  stacks: [],
  variables: [],
  actions: [],
  closed: true,
  look,
  ...change,
})

export function stackOf(...faces: (string | null)[]): { count: number; cards: Card[] } {
  return { count: faces.length, cards: faces.map((face, at) => ({ at, id: `c${at}`, face })) }
}

export function announce(name: string, text?: string, data: Record<string, unknown> = {}): GameEvent {
  return { type: 'announce', name, text, data }
}

export function move(source: string, target: string, ...faces: (string | null)[]): GameEvent {
  return { type: 'move', source, target, cards: stackOf(...faces).cards.map((card) => ({ target: card })) }
}
