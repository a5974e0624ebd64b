// Axis labels and running figures, in the same units as the report's own sentences.
import { speedUnit } from './charts/speedUnit.svelte';

export { setSpeedUnit } from './charts/speedUnit.svelte';

function number(value: number): string {
  return String(Number(value.toFixed(Math.abs(value) >= 9.95 ? 0 : 1)));
}

export function duration(ms: number): string {
  return ms < 999.5 ? `${number(ms)} ms` : `${(ms / 1e3).toFixed(1)} s`;
}

/** A point in time, which keeps its precision when zoomed in. */
export function moment(ms: number): string {
  return ms < 1000 ? `${Number(ms.toFixed(1))} ms` : `${Number((ms / 1e3).toFixed(4))} s`;
}

export function size(bytes: number): string {
  if (bytes < 2000) return `${Math.round(bytes)} B`;
  if (bytes < 1e6) return `${number(bytes / 1024)} KB`;
  return bytes < 1e9 ? `${number(bytes / 1e6)} MB` : `${number(bytes / 1e9)} GB`;
}

/** The bytes per second in one unit of speed. */
export function speedScale(): number {
  return speedUnit() === 'bits' ? 125_000 : 1e6;
}

/** One unit however slow or fast, so that any two speeds compare at a glance. */
export function speed(bytesPerSecond: number): string {
  const value = bytesPerSecond / speedScale();
  const digits = value < 1 ? Number(value.toPrecision(2)) : number(value);
  return `${digits} ${speedUnit() === 'bits' ? 'Mbit/s' : 'MB/s'}`;
}

export function letter(side: number): string {
  return side === 0 ? 'A' : 'B';
}
