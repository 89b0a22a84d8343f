import { chainsOf } from './count'
import { includes, type Point } from './points'
import type { Variables } from './variables'

/** Each seat's list of dead stones. The proposal stands in for one that has not been sent. */
const listsOf = (vars: Variables) => [0, 1].map((seat) => vars[`confirmed.${seat}`] ?? vars.proposal ?? [])

/** The chains on which the marks and the two lists do not all agree, while an open count goes on. */
export function openDisputes(vars: Variables): Point[][] {
  if (!vars.marks || !vars.final_board) return []
  const opinions = [vars.marks, ...listsOf(vars)]
  const chains = chainsOf(vars.final_board, opinions.flat())
  return chains.filter(([stone]) => !opinions.every((dead) => includes(dead, stone!)))
}

/** The dead stones if the referee had to decide now. Only a preview: the server decides. */
export function refereesDecision(vars: Variables): Point[] {
  const [black = [], white = []] = listsOf(vars)
  const proposal = vars.proposal ?? []
  return [
    ...black.filter((stone) => includes(white, stone) || includes(proposal, stone)),
    ...white.filter((stone) => !includes(black, stone) && includes(proposal, stone)),
  ]
}
