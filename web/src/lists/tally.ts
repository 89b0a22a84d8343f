import type { KindTally, Tally } from '@/protocol'

/** The games in which another person played. A kind that was played only against bots has no row. */
export function againstPeople({ kinds, against_bots = [] }: Tally): KindTally[] {
  return kinds
    .map((all) => {
      const { won = 0, drawn = 0, lost = 0 } = against_bots.find(({ kind }) => kind === all.kind) ?? {}
      return { kind: all.kind, won: all.won - won, drawn: all.drawn - drawn, lost: all.lost - lost }
    })
    .filter(({ won, drawn, lost }) => won + drawn + lost > 0)
}
