// Axes and outlines for the small charts that are drawn as SVG.

/** Round values from 0 to at least `most`. */
export function ticksTo(most: number, count: number): number[] {
  const rough = (Number.isFinite(most) && most > 0 ? most : 1) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  return Array.from({ length: Math.ceil((rough * count) / step - 1e-9) + 1 }, (_, index) => index * step);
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
