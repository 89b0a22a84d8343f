interface Schema {
  $ref?: string
  $defs?: Record<string, Schema>
  anyOf?: Schema[]
  properties?: Record<string, Schema>
  type?: string
  title?: string
  description?: string
  default?: unknown
  enum?: unknown[]
  minimum?: number
  maximum?: number
}

export interface Field {
  /** The option's keys, joined with dots. */
  key: string
  label: string
  hint?: string
  input: 'checkbox' | 'select' | 'number' | 'text'
  initial: unknown
  choices?: unknown[]
  min?: number
  max?: number
  step?: 1 | 'any'
}

const INPUTS: Record<string, Field['input']> = {
  boolean: 'checkbox',
  integer: 'number',
  number: 'number',
  string: 'text',
}

function resolved({ $ref, anyOf, ...own }: Schema, root: Schema): Schema {
  const inner = $ref ? root.$defs?.[$ref.replace('#/$defs/', '')] : anyOf?.find(({ type }) => type !== 'null')
  return inner ? { ...resolved(inner, root), ...own } : own
}

/** One form field for each option in a JSON Schema. An option that no simple field can hold keeps its default. */
export function fieldsOf(root: Schema, parent = root, above?: Pick<Field, 'key' | 'label'>): Field[] {
  return Object.entries(parent.properties ?? {}).flatMap(([name, property]) => {
    const schema = resolved(property, root)
    const title = schema.title ?? name
    const key = above ? `${above.key}.${name}` : name
    const label = above ? `${above.label}: ${title.toLowerCase()}` : title
    if (schema.properties) return fieldsOf(root, schema, { key, label })
    const input = schema.enum ? 'select' : INPUTS[schema.type ?? '']
    if (!input) return []
    const { description: hint, default: initial, enum: choices, minimum: min, maximum: max } = schema
    return { key, label, hint, input, initial, choices, min, max, step: schema.type === 'integer' ? 1 : 'any' }
  })
}

/** The options that differ from their defaults, nested as the server expects them. */
export function chosenOptions(fields: Field[], values: Record<string, unknown>): Record<string, unknown> {
  const options: Record<string, unknown> = {}
  for (const { key, initial } of fields) {
    const value = values[key]
    if (value === undefined || value === '' || value === initial) continue
    const path = key.split('.')
    const holder = path.slice(0, -1).reduce((node, name) => (node[name] ??= {}) as typeof node, options)
    holder[path.at(-1) ?? key] = value
  }
  return options
}
