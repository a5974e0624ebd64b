// The geometry of live charts.
import type { Point } from './plots';

/** Where the time axis and the value axis end. Both begin at zero. */
export interface Axes {
  until: number;
  top: number;
}

/** An axis grows before it is full, so that the marks do not reach its end while it waits its turn. */
const NEARLY_FULL = 0.9;
const NEARLY_EMPTY = 0.25;
const HEADROOM = 1.5;

/** The end of an axis, which stays while `used` fits it well. Few changes keep a chart calm and cheap. */
export function refitted(end: number, used: number): number {
  const fits = used <= end * NEARLY_FULL && used >= end * NEARLY_EMPTY;
  return fits || used === 0 ? end : used * HEADROOM;
}

/** An SVG path. What runs off the top is cut just above it, since dashes cost even where they are not seen. */
export function outlineOf(points: Point[], axes: Axes, area: { width: number; height: number }): string {
  const pixels = points.flatMap(([at, value]) => [
    (at / axes.until) * area.width,
    Math.max(-2, (1 - value / axes.top) * area.height),
  ]);
  return pixels.length > 0 ? `M${pixels.map((pixel) => pixel.toFixed(1)).join(' ')}` : '';
}
