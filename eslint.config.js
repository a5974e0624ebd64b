import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import ts from 'typescript-eslint';

export default ts.config(
  { ignores: ['dist', 'target', 'src-tauri/crates/export', 'src-tauri/gen', 'src/bindings.ts'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  // These run in a tested page as plain scripts, and share their names.
  {
    files: ['src-tauri/crates/browser/src/*.js'],
    languageOptions: { sourceType: 'script' },
    rules: { 'svelte/no-inner-declarations': 'off' },
  },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
);
