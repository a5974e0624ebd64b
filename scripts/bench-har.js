// Times `burstscope analyze` on large HARs, in turn with Node.js merely parsing the same file. Needs GNU time.
// Usage: node scripts/bench-har.js [PROGRAM]
import { spawnSync } from 'node:child_process';
import { createWriteStream, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { portalHar } from '../tests/portal-har.js';

const RUNS = 5;
const program = process.argv[2] ?? 'target/release/burstscope';
const folder = mkdtempSync(join(tmpdir(), 'bench-har-'));
const PARSE = 'JSON.parse(require("fs").readFileSync(process.argv[1], "utf8"))';

function measure(...command) {
  const figures = join(folder, 'figures');
  const began = performance.now();
  const { status } = spawnSync('time', ['-f', '%M %U %S', '-o', figures, ...command], { stdio: 'ignore' });
  if (status !== 0) throw new Error(`${command[0]} ended with ${status}`);
  const [kilobytes, user, system] = readFileSync(figures, 'utf8').split(' ').map(Number);
  return { seconds: (performance.now() - began) / 1e3, processor: user + system, megabytes: kilobytes / 1e3 };
}

const median = (runs, name) => runs.map((run) => run[name]).sort((a, b) => a - b)[RUNS >> 1];

async function row(what, requests, body) {
  const file = join(folder, 'bench.har');
  await pipeline(portalHar(requests, body), createWriteStream(file));
  const [ours, peer] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    ours.push(measure(program, 'analyze', file, '--json'));
    peer.push(measure(process.execPath, '-e', PARSE, file));
  }
  const round = (value) => Number(value.toPrecision(3));
  return {
    what,
    requests,
    'file MB': round(statSync(file).size / 1e6),
    seconds: round(median(ours, 'seconds')),
    'processor s': round(median(ours, 'processor')),
    MB: round(median(ours, 'megabytes')),
    'time over Node': round(median(ours, 'seconds') / median(peer, 'seconds')),
    'memory over Node': round(median(ours, 'megabytes') / median(peer, 'megabytes')),
  };
}

try {
  console.table([
    await row('Base64 bodies', 1000, 'QUJD'.repeat(124_000)),
    await row('script bodies, full of escapes', 1000, 'f("a\\n");\n'.repeat(35_000)),
    await row('one body', 4, 'QUJD'.repeat(41_000_000)),
    await row('no bodies', 1000),
    await row('no bodies', 10_000),
    await row('no bodies', 100_000),
  ]);
} finally {
  rmSync(folder, { recursive: true });
}
