import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig, type UserConfig } from 'vite';

const NOTICE = '/*! Built from src/viewer.ts. Includes Svelte and Chart.js (MIT) and Fluent (Apache-2.0). */';

// macOS 12.3, the oldest that the bundle allows, has Safari 15.4. Exported pages are also opened in other browsers.
const target = ['safari15.4', 'chrome111', 'firefox114'];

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
    target,
    outDir: 'src-tauri/crates/export/viewer',
    lib: { entry: 'src/viewer.ts', formats: ['iife'], name: 'viewer', fileName: () => 'viewer.js' },
    rolldownOptions: { output: { postBanner: NOTICE } },
  },
};

export default defineConfig(({ mode }) =>
  mode === 'viewer'
    ? viewer
    : {
        plugins: [svelte()],
        build: { target, license: true },
        test: { include: ['src/**/*.test.ts', 'tests/**/*.test.js'] },
      },
);
