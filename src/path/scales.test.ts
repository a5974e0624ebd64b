import { expect, test } from 'vitest';
import { clockTicks, outline, ticksTo } from './scales';

test('ticks are round, reach the greatest value, and exist for any number', () => {
  expect(ticksTo(230, 4)).toEqual([0, 100, 200, 300]);
  expect(ticksTo(8000, 4)).toEqual([0, 2000, 4000, 6000, 8000]);
  for (const most of [0, -1, NaN, Infinity]) expect(ticksTo(most, 2)).toEqual([0, 0.5, 1]);
});

test('a line is broken where nothing was measured', () => {
  const points = [0, 1, 9].map((x): [number, number] => [x, 2]);
  expect(outline(points, 5)).toBe('M0.0 2.0h0L1.0 2.0M9.0 2.0h0');
});

test('a time axis has a few round times from the first run on, however few or many runs there are', () => {
  const first = new Date(2026, 0, 5, 9, 41, 7).getTime();
  const clock = (seconds: number) =>
    clockTicks([first, first + seconds * 1000]).map((at) => new Date(at).toTimeString().slice(0, 8));
  expect(clock(0)).toEqual(['09:41:00', '09:41:15', '09:41:30', '09:41:45', '09:42:00', '09:42:15']);
  expect(clock(3 * 3600)).toEqual(['09:00:00', '10:00:00', '11:00:00', '12:00:00', '13:00:00']);
  expect(clock(60 * 86_400).length).toBeLessThan(7);
});
