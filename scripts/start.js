// Builds the window and its capture helper, and opens the window.
import { spawnSync } from 'node:child_process';

function run(program, ...words) {
  const { error, status } = spawnSync(program, words, { stdio: 'inherit' });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

// Not `cargo run`: with one package chosen, the libraries get other features and are compiled again.
const packages = ['--package', 'burstscope-desktop', '--package', 'burstscope-capture'];
run('cargo', 'build', '--locked', '--profile', 'quick', ...packages, '--bins');
run(`${process.env.CARGO_TARGET_DIR ?? 'target'}/quick/burstscope-desktop`, ...process.argv.slice(2));
