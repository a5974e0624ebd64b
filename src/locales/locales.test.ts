import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const keysOf = (file) => {
  let id = '';
  return [...readFileSync(file, 'utf8').matchAll(/^( +\.)?([a-z][\w-]*) =/gm)].map(([, isAttribute, name]) =>
    isAttribute ? `${id}.${name}` : (id = name),
  );
};
const keysIn = (folder) => readdirSync(folder).flatMap((file) => keysOf(`${folder}/${file}`));

const sources = readdirSync('src', { recursive: true }).filter((file) => /\.(svelte|ts)$/.test(file));
const isWindows = (file) => /^(window|state|backend|App)/.test(file);
const usedIn = (files) =>
  files.flatMap((file) =>
    [...readFileSync(`src/${file}`, 'utf8').matchAll(/\bt\('([\w.-]+)'/g)].map(([, key]) => key),
  );

const reports = [
  ...keysIn('src/locales/report/en'),
  ...['answer', 'page'].flatMap((name) => keysOf(`src-tauri/crates/wording/locales/en/${name}.ftl`)),
];
const windows = keysIn('src/locales/window/en');

test.each(['report', 'window'])('both languages have the same labels for the %s', (part) => {
  expect(keysIn(`src/locales/${part}/zh-CN`)).toEqual(keysIn(`src/locales/${part}/en`));
});

test('no label is defined twice', () => {
  const all = [...reports, ...windows];
  expect(all.filter((key, index) => all.indexOf(key) !== index)).toEqual([]);
});

test('the exported page carries every label that it names', () => {
  const used = usedIn(sources.filter((file) => !isWindows(file)));
  expect(used.length).toBeGreaterThan(20);
  expect(used.filter((key) => !reports.includes(key))).toEqual([]);
});

test('every label that the window names exists', () => {
  const used = usedIn(sources.filter(isWindows));
  expect(used.length).toBeGreaterThan(50);
  expect(used.filter((key) => ![...reports, ...windows].includes(key))).toEqual([]);
});
