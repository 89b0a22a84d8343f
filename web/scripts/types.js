import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { compile } from 'json-schema-to-typescript'

const local = (path) => fileURLToPath(new URL(path, import.meta.url))
const target = local('../src/protocol/generated.ts')

/** pydantic titles every field, and each title would become a type alias of its own. */
function withoutTitles(node) {
  if (Array.isArray(node)) return node.map(withoutTitles)
  if (node === null || typeof node !== 'object') return node
  const kept = Object.entries(node).filter(([key, value]) => key !== 'title' || typeof value !== 'string')
  if (kept.length === 0) return { tsType: 'unknown' }
  return Object.fromEntries(kept.map(([key, value]) => [key, key === 'default' ? value : withoutTitles(value)]))
}

const schema = JSON.parse(execFileSync(local('../../.venv/bin/python'), ['-m', 'facedown.protocol.schema']))
const types = await compile(withoutTitles(schema), 'Protocol', {
  additionalProperties: false,
  // A list that may be longer stays an array, and does not become a union with a tuple for each length.
  maxItems: 4,
  bannerComment: '// Generated from the schema of facedown.protocol by `npm run types`.',
  style: JSON.parse(readFileSync(local('../.prettierrc.json'), 'utf8')),
})

if (!process.argv.includes('--check')) {
  writeFileSync(target, types)
} else if (readFileSync(target, 'utf8') !== types) {
  console.error('src/protocol/generated.ts differs from the server’s schema. Run `npm run types` in web/.')
  process.exit(1)
}
