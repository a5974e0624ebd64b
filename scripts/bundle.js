// Builds this system's installers, with the command line and the capture helper beside the window.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { notices } from './notices.js';

const INSTALLERS = { linux: 'deb', darwin: 'dmg', win32: 'nsis,msi' };
const PROGRAMS = ['burstscope', 'burstscope-helper', 'burstscope-desktop'];
const PACKAGES = ['burstscope', 'burstscope-capture', 'burstscope-desktop'];
const run = (program, ...words) =>
  execFileSync(program, words, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

/** Man pages and shell completions, laid out as under /usr/share. */
function writeHelp(share) {
  const completions = {
    bash: 'bash-completion/completions/burstscope',
    fish: 'fish/vendor_completions.d/burstscope.fish',
    zsh: 'zsh/vendor-completions/_burstscope',
  };
  rmSync(share, { recursive: true, force: true });
  run('target/release/burstscope', 'manual', `${share}/man/man1`);
  run('gzip', '-9nr', `${share}/man`);
  for (const [shell, file] of Object.entries(completions)) {
    mkdirSync(dirname(`${share}/${file}`), { recursive: true });
    writeFileSync(`${share}/${file}`, run('target/release/burstscope', 'completions', shell));
  }
}

run('cargo', 'build', '--release', '--locked', '--workspace', ...PROGRAMS.flatMap((name) => ['--bin', name]));
// Tauri finds a program to bundle by its name and target.
const target = run('rustc', '--print', 'host-tuple').trim();
const ending = process.platform === 'win32' ? '.exe' : '';
mkdirSync('target/bundled', { recursive: true });
for (const name of ['burstscope', 'burstscope-helper']) {
  copyFileSync(`target/release/${name}${ending}`, `target/bundled/${name}-${target}${ending}`);
}
writeFileSync('target/bundled/THIRD-PARTY-NOTICES.txt', notices(PACKAGES, target));
if (process.platform === 'linux') writeHelp('target/bundled/share');
run(
  process.execPath,
  'node_modules/@tauri-apps/cli/tauri.js',
  'bundle',
  '--config',
  'src-tauri/tauri.bundle.json',
  '--bundles',
  INSTALLERS[process.platform],
);
