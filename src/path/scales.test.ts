import { expect, test } from 'vitest';
import { outline, ticksTo } from './scales';

test('ticks are round, reach the greatest value, and exist for any number', () => {
  expect(ticksTo(230, 4)).toEqual([0, 100, 200, 300]);
  expect(ticksTo(8000, 4)).toEqual([0, 2000, 4000, 6000, 8000]);
  for (const most of [0, -1, NaN, Infinity]) expect(ticksTo(most, 2)).toEqual([0, 0.5, 1]);
});

test('a line is broken where nothing was measured', () => {
  const points = [0, 1, 9].map((x): [number, number] => [x, 2]);
  expect(outline(points, 5)).toBe('M0.0 2.0h0L1.0 2.0M9.0 2.0h0');
});
