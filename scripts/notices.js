// The licences of the libraries in the installed programs: Rust's from Cargo, and the page's from Vite's build.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const LICENCE_FILE = /^((un)?licen[cs]e|copying|copyright|notice)/i;
const RULE = '-'.repeat(79);
// Tauri's bundler puts it into every deb, so no lock file names it.
const BUNDLERS_PLUGIN =
  "libgsttauriasset.so: Tauri's plugin for GStreamer, from the bundler in @tauri-apps/cli (Apache-2.0 OR MIT)";
// The IJG licence of jpeg-encoder asks for this sentence, and the crate has no file with it.
const JPEG_CREDIT = 'This software is based in part on the work of the Independent JPEG Group.';
const cargo = (...words) => execFileSync('cargo', words, { encoding: 'utf8', maxBuffer: 1 << 28 });

/** The crates that are linked into these packages on `target`. Macros and build scripts are not shipped. */
function linkedCrates(packages, target) {
  const chosen = packages.flatMap((name) => ['--package', name]);
  const edges = ['--edges', 'normal,no-proc-macro', '--prefix', 'none'];
  const tree = cargo('tree', '--locked', '--target', target, ...chosen, ...edges);
  const linked = new Set(tree.split('\n').map((line) => line.trim().split(' ', 2).join(' ')));
  const all = JSON.parse(cargo('metadata', '--locked', '--format-version', '1', '--filter-platform', target));
  return all.packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`));
}

/** A crate that carries C code has that code's licence one folder down. */
function licenceTexts(folder, depth = 1) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return depth > 0 ? licenceTexts(path, depth - 1) : [];
    const isLicence = LICENCE_FILE.test(entry.name) && !/\.(rs|spdx)$/.test(entry.name);
    return isLicence ? [readFileSync(path, 'utf8').replaceAll('\r\n', '\n').trim()] : [];
  });
}

export function notices(packages, target) {
  const crates = linkedCrates(packages, target);
  const users = new Map();
  for (const crate of crates) {
    for (const text of new Set(licenceTexts(dirname(crate.manifest_path)))) {
      users.set(text, [...(users.get(text) ?? []), `${crate.name} ${crate.version}`]);
    }
  }
  const described = ({ name, version, license, authors, repository }) =>
    [`${name} ${version}: ${license ?? 'see its text below'}`, authors.join(', '), repository]
      .filter(Boolean)
      .join('\n    ');
  return [
    'Burstscope includes the libraries below, unchanged. The source of each Rust library is on crates.io.',
    '# Rust libraries',
    'One that ships no licence file is under the standard text of the licence that it names.',
    crates.map(described).join('\n'),
    JPEG_CREDIT,
    ...(target.includes('linux') ? [BUNDLERS_PLUGIN] : []),
    ...[...users].map(([text, names]) => `${RULE}\n${names.join(', ')}\n\n${text}`),
    RULE,
    readFileSync('dist/.vite/license.md', 'utf8'),
  ].join('\n\n');
}
