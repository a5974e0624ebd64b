import { expect, test } from 'vitest';
import { outlineOf, refitted } from './live';
import { speedPlot } from './plots';

test('a live axis holds what is drawn on it, and changes seldom', () => {
  const ends = new Set();
  for (let [end, used] = [500, 40]; used < 30_000; used += 40) {
    end = refitted(end, Math.max(used, 125));
    expect(end).toBeGreaterThan(used);
    ends.add(end);
  }
  expect(ends.size).toBeLessThan(16);
});

test('a live axis comes back down for a much smaller chart, but not for an empty one', () => {
  expect([refitted(1000, 400), refitted(1000, 100), refitted(1000, 0)]).toEqual([1000, 150, 1000]);
});

test('an outline counts from the bottom left, and is cut just above the top', () => {
  const outline = (points) => outlineOf(points, { until: 100, top: 10 }, { width: 200, height: 50 });
  expect(
    outline([
      [0, 0],
      [50, 5],
      [100, 1e6],
    ]),
  ).toBe('M0.0 50.0 100.0 25.0 200.0 -2.0');
  expect(outline([])).toBe('');
});

test('a steady download does not seem to slow down in the step under way', () => {
  const throughput = { start_ms: 0, step_ms: 10, bytes: Array(25).fill(1000) };
  const { points } = speedPlot({ elapsed: 250, rtt: 10, bursts: [], throughput }, [0, 4000]).marks[0];
  expect(points.slice(1, -1).map(([, rate]) => rate)).toEqual(Array(6).fill(100_000));
  expect(points.at(-1)).toEqual([250, 0]);
});
