// Builds the window and its capture helper, and opens it.
import { spawnSync } from 'node:child_process';

function run(program, ...words) {
  const { error, status } = spawnSync(program, words, { stdio: 'inherit' });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

// With fewer members than the whole workspace, the libraries get other features than in the tests and are compiled again.
run('cargo', 'build', '--locked', '--workspace', '--bin', 'burstscope-desktop', '--bin', 'burstscope-helper');
run(`${process.env.CARGO_TARGET_DIR ?? 'target'}/debug/burstscope-desktop`, ...process.argv.slice(2));
