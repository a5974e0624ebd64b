// Builds the window and its capture helper, as `scripts/run` starts them.
import { spawnSync } from 'node:child_process';

export function run(program, ...words) {
  const { error, status } = spawnSync(program, words, { stdio: 'inherit' });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

// Not `cargo run`: with one package chosen, the libraries get other features and are compiled again.
const packages = ['--package', 'burstscope-desktop', '--package', 'burstscope-capture'];
run('cargo', 'build', '--locked', '--profile', 'quick', ...packages, '--bins');
