// Rewrites the committed files that are made from others: the window's types, the schema and the viewer.
import { execSync } from 'node:child_process';

execSync(
  'vite build && cargo test --workspace --bin burstscope-desktop bindings && vite build --mode viewer',
  {
    stdio: 'inherit',
    env: { ...process.env, UPDATE: '1' },
  },
);
