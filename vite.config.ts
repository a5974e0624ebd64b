import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig, type UserConfig } from 'vite';

const NOTICE = '/*! Built from src/viewer.ts. Includes Svelte and Chart.js (MIT) and Fluent (Apache-2.0). */';

// The exported report's one script, with its styles inside it.
const viewer: UserConfig = {
  plugins: [
    svelte({
      emitCss: false,
      compilerOptions: { css: 'injected', cssHash: ({ hash, css }) => `s-${hash(css)}` },
    }),
  ],
  define: { 'process.env.NODE_ENV': '"production"' },
  build: {
    outDir: 'src-tauri/crates/report/viewer',
    lib: { entry: 'src/viewer.ts', formats: ['iife'], name: 'viewer', fileName: () => 'viewer.js' },
    rolldownOptions: { output: { postBanner: NOTICE } },
  },
};

export default defineConfig(({ mode }) =>
  mode === 'viewer'
    ? viewer
    : { plugins: [svelte()], test: { include: ['src/**/*.test.ts', 'tests/**/*.test.js'] } },
);
