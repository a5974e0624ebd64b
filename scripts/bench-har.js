// Times `burstscope analyze` on large HARs and NetLogs, in turn with Node.js merely parsing the same file. Needs GNU time.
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

/** A real log of one page, which goes on with reads of its last connection up to 490 MB. */
function* longNetLog(params) {
  const { constants, events } = JSON.parse(readFileSync('tests/fuzz/seeds/proxy.netlogs', 'utf8'));
  const read = events.findLast((event) => event.params?.byte_count);
  const line = (time) => `,\n${JSON.stringify({ ...read, params, time: String(time) })}`;
  yield JSON.stringify({ constants, events }).slice(0, -2);
  for (let size = 0, time = Number(read.time); size < 490e6; time++) {
    const reads = line(time).repeat(10);
    size += reads.length;
    yield reads;
  }
  yield ']}';
}

const har = (what, requests, body) => row(what, requests, portalHar(requests, body));

async function row(what, requests, text) {
  const file = join(folder, 'bench.json');
  await pipeline(text, createWriteStream(file));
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
    await har('Base64 bodies', 1000, 'QUJD'.repeat(124_000)),
    await har('script bodies, full of escapes', 1000, 'f("a\\n");\n'.repeat(35_000)),
    await har('one body', 4, 'QUJD'.repeat(41_000_000)),
    await har('no bodies', 1000),
    await har('no bodies', 10_000),
    await har('no bodies', 100_000),
    await row('a NetLog of reads', 1, longNetLog({ byte_count: 1448 })),
    await row('a NetLog with raw bytes', 1, longNetLog({ byte_count: 15_000, bytes: 'QUJD'.repeat(5000) })),
  ]);
} finally {
  rmSync(folder, { recursive: true });
}
