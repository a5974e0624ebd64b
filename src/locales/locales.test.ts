import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const keysOf = (file) => {
  let id = '';
  return [...readFileSync(file, 'utf8').matchAll(/^( +\.)?([a-z][\w-]*) =/gm)].map(([, isAttribute, name]) =>
    isAttribute ? `${id}.${name}` : (id = name),
  );
};

test('both languages have the same labels', () => {
  expect(keysOf('src/locales/zh-CN.ftl')).toEqual(keysOf('src/locales/en.ftl'));
});

test('every label that the window names exists', () => {
  const known = [
    ...keysOf('src/locales/en.ftl'),
    ...['answer', 'page'].flatMap((name) => keysOf(`src-tauri/crates/report/locales/en/${name}.ftl`)),
  ];
  const sources = readdirSync('src', { recursive: true }).filter((file) => /\.(svelte|ts)$/.test(file));
  const used = sources.flatMap((file) =>
    [...readFileSync(`src/${file}`, 'utf8').matchAll(/\bt\('([\w.-]+)'/g)].map(([, key]) => key),
  );
  expect(used.length).toBeGreaterThan(50);
  expect(used.filter((key) => !known.includes(key))).toEqual([]);
});
