import js from '@eslint/js'
import vue from 'eslint-plugin-vue'
import typescript from 'typescript-eslint'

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
    ignores: ['src/net/storage.ts'],
    rules: {
      'no-restricted-globals': [
        'error',
        ...['localStorage', 'sessionStorage'].map((name) => ({ name, message: 'It may throw. Use net/storage.ts.' })),
      ],
    },
  },
)
