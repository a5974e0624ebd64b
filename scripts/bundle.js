// Builds this system's installer, with the command line and the capture helper beside the window.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync } from 'node:fs';

const INSTALLERS = { linux: 'deb', darwin: 'dmg', win32: 'nsis' };
const run = (program, ...words) =>
  execFileSync(program, words, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

run('cargo', 'build', '--release', '--locked', '--bin', 'burstscope', '--bin', 'burstscope-helper');
// Tauri finds a program to bundle by its name and target.
const target = run('rustc', '--print', 'host-tuple').trim();
const ending = process.platform === 'win32' ? '.exe' : '';
mkdirSync('target/bundled', { recursive: true });
for (const name of ['burstscope', 'burstscope-helper']) {
  copyFileSync(`target/release/${name}${ending}`, `target/bundled/${name}-${target}${ending}`);
}
run(
  process.execPath,
  'node_modules/@tauri-apps/cli/tauri.js',
  'build',
  '--config',
  'src-tauri/tauri.bundle.json',
  '--bundles',
  INSTALLERS[process.platform],
);
