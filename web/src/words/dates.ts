/** Writes a time of the server's in the device's own language and time zone, such as "5 Jan 2027, 09:05". */
export const formatMoment = (at: string) =>
  new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })

export const formatDay = (at: string) => new Date(at).toLocaleDateString(undefined, { dateStyle: 'medium' })
