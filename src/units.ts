// Axis labels and running figures, in the same units as the report's own sentences.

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

export function speed(bytesPerSecond: number): string {
  return bytesPerSecond < 999_500
    ? `${number(bytesPerSecond / 1e3)} kB/s`
    : `${number(bytesPerSecond / 1e6)} MB/s`;
}

export function letter(side: number): string {
  return side === 0 ? 'A' : 'B';
}
