/** The key of a seat's plate, among those of cells and squares. No stack has such a name. */
export const seatKey = (seat: number) => `@seat/${seat}`
