import { readdirSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import js from '@eslint/js'
import { createNodeResolver, importX } from 'eslint-plugin-import-x'
import vue from 'eslint-plugin-vue'
import typescript from 'typescript-eslint'

/** The folders of src/, lowest first. A file imports only from its own folder and from those before it. */
const LAYERS = [
  'protocol',
  'net',
  'navigation',
  'words',
  'cards',
  'controls',
  'feedback',
  'push',
  'account{,/*}',
  'layout',
  'kinds',
  'history',
  'fairness',
  'table',
  'people',
  'tournaments',
  'games/{screen,terms}.ts',
  'games/*/model',
  'games/*/pieces',
  'games/*/moves{,/*}',
  'games/*/scoring',
  'games/*',
  'games',
  'rules',
  'sound',
  'stage',
  'teaching',
  'replay',
  'lookback',
  'result',
  'talk',
  'waiting',
  'slow',
  'lists',
  'newTable',
  'pages/*',
  'app',
]

const SRC = fileURLToPath(new URL('src', import.meta.url))
const filesOf = (layer) => (layer.endsWith('.ts') ? layer : `${layer}/*`)

// Everything is forbidden that is not listed, so nothing can import a new folder until it has its place in LAYERS.
const layersDependOneWay = LAYERS.map((layer, index) => ({
  target: filesOf(layer),
  from: '**',
  except: LAYERS.slice(0, index + 1).map((lower) => `${SRC}/${filesOf(lower)}`),
  message: `${layer} may import only the folders that come before it in LAYERS, in eslint.config.js.`,
}))

const siblingsStayApart = ['games', 'pages'].flatMap((parent) =>
  readdirSync(`${SRC}/${parent}`, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => ({
      target: `${parent}/${name}`,
      from: parent,
      except: [name, 'screen.ts', 'terms.ts'],
      message: `What two ${parent} share belongs in a lower folder.`,
    })),
)

export default typescript.config(
  js.configs.recommended,
  typescript.configs.recommended,
  vue.configs['flat/essential'],
  { files: ['**/*.vue'], languageOptions: { parserOptions: { parser: typescript.parser } } },
  {
    rules: {
      // TypeScript knows the globals.
      'no-undef': 'off',
      'no-eval': 'error',
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'vue/no-v-html': 'error',
      'vue/no-undef-components': 'error',
      'no-restricted-properties': ['error', { object: 'crypto', property: 'randomUUID', message: 'It needs HTTPS.' }],
    },
  },
  {
    files: ['src/**/*.{ts,vue}'],
    plugins: { 'import-x': importX },
    // The check for cycles follows a .ts file's imports into .vue files, and parses them with these options.
    languageOptions: { parserOptions: { parser: typescript.parser } },
    settings: {
      'import-x/extensions': ['.ts', '.vue'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts'], 'vue-eslint-parser': ['.vue'] },
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts'], alias: { '@': [SRC] } })],
    },
    rules: {
      'import-x/no-restricted-paths': [
        'error',
        { basePath: SRC, zones: [...layersDependOneWay, ...siblingsStayApart] },
      ],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
    },
  },
  {
    files: ['src/**/*.{ts,vue}'],
    ignores: ['src/net/storage.ts'],
    rules: {
      'no-restricted-globals': [
        'error',
        ...['localStorage', 'sessionStorage'].map((name) => ({ name, message: 'It may throw. Use net/storage.ts.' })),
      ],
    },
  },
)
