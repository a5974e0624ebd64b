// Builds the window and its capture helper, and opens it.
import { spawnSync } from 'node:child_process';

function run(program, ...words) {
  const { error, status } = spawnSync(program, words, { stdio: 'inherit' });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

const packages = ['--package', 'burstscope-desktop', '--package', 'burstscope-capture'];
run('cargo', 'build', '--locked', ...packages, '--bins');
run(`${process.env.CARGO_TARGET_DIR ?? 'target'}/debug/burstscope-desktop`, ...process.argv.slice(2));
