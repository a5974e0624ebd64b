// Axes and outlines for the small charts that are drawn as SVG.

/** Round values from 0 to at least `most`. */
export function ticksTo(most: number, count: number): number[] {
  const rough = (Number.isFinite(most) && most > 0 ? most : 1) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  return Array.from({ length: Math.ceil((rough * count) / step - 1e-9) + 1 }, (_, index) => index * step);
}

/** In seconds: the steps by which people read a clock. */
const CLOCK_STEPS = [15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200];

/** A few round times of day that enclose these, which are in order. They span a minute at least. */
export function clockTicks(times: number[]): number[] {
  const first = times[0] ?? Date.now();
  const last = Math.max(times.at(-1) ?? first, first + 60_000);
  const rough = (last - first) / 4000;
  const step = 1000 * (CLOCK_STEPS.find((step) => step >= rough) ?? Math.ceil(rough / 86_400) * 86_400);
  const offset = new Date(first).getTimezoneOffset() * 60_000;
  const start = Math.floor((first - offset) / step) * step + offset;
  return Array.from({ length: Math.ceil((last - start) / step) + 1 }, (_, index) => start + index * step);
}

export function greatest(values: number[]): number {
  return values.reduce((most, value) => Math.max(most, value), 0);
}

/** A line through the points, broken where they lie more than `gap` apart. A point alone shows as a dot. */
export function outline(points: [number, number][], gap = Infinity): string {
  return points
    .map(([x, y], index) => {
      const at = `${x.toFixed(1)} ${y.toFixed(1)}`;
      const before = points[index - 1];
      return before && x - before[0] <= gap ? `L${at}` : `M${at}h0`;
    })
    .join('');
}
