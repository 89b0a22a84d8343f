export const COLOURS = ['bg-[#2f4f86]', 'bg-[#962b35]', 'bg-[#7a5410]', 'bg-[#5d3d82]', 'bg-[#14626e]', 'bg-[#8a2f6b]']

export const initialOf = (name: string) => /[\p{L}\p{N}\p{So}]/u.exec(name)?.[0].toUpperCase() ?? '?'
