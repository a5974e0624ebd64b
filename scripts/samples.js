// See scripts/samples. With arguments, only the reports of those names are remade.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { promisify } from 'node:util';

const PROGRAM = resolve('target/debug/burstscope');
const PAIR = ['compare', 'https://site.test/file', 'https://healthy.test/file', '--json'];
const folder = mkdtempSync(join(tmpdir(), 'burstscope-samples'));

const run = async (program, ...rest) => (await promisify(execFile)(program, rest, { maxBuffer: 1e8 })).stdout;
const inLab = (...rest) => run('target/debug/lab', 'open', ...rest);
/** A shell command that runs another with this line as its /etc/hosts, and with Burstscope as its $0. */
const withHosts = (hosts, command) =>
  `echo "${hosts}" >${folder}/hosts && unshare -m sh -c 'mount --bind ${folder}/hosts /etc/hosts && ${command}' "${PROGRAM}"`;
const signIn = withHosts(
  '127.0.0.1 portal.test login.test',
  'node tests/sign-in-site.js "$0" fetch http://portal.test/report.pdf --direct --json',
);
const weakWifi = withHosts(
  '$(getent hosts site.test) files.test',
  '"$0" fetch http://files.test/file --direct --locate --json',
);

const REPORTS = {
  'static/samples/download.json': () => inLab('send_buffer', PROGRAM, ...PAIR),
  'static/samples/page.json': () =>
    inLab('portal/blocked_script', PROGRAM, 'page', 'www.portal.test', '--json'),
  'static/samples/path.json': () => inLab('routed/lossy_wifi', 'sh', '-c', weakWifi),
  'tests/reports/sign-in.json': () => run('unshare', '-n', 'sh', '-c', `ip link set lo up && ${signIn}`),
  'tests/reports/healthy.json': () => inLab('nothing_wrong', PROGRAM, ...PAIR),
};

const only = process.argv.slice(2);
for (const [file, make] of Object.entries(REPORTS)) {
  if (only.length > 0 && !only.includes(basename(file, '.json'))) continue;
  const report = JSON.parse(await make());
  // The packets are most of a report's size, and the context is that of whoever made it.
  for (const side of report.sides.flatMap((side) => [side, side.load?.alone?.side ?? {}]))
    Object.assign(side, { packets: null, context: null });
  writeFileSync(file, JSON.stringify(report));
  console.log(file, ...report.sides.map((side) => side.verdict.cause));
}
rmSync(folder, { recursive: true });
