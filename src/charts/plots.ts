// Turns a side into lines and dots over time. Pure, so that live, saved and exported charts are the same.
import type { Throughput } from '../bindings';
import { t } from '../i18n.svelte';
import { duration, size, speed } from '../units';
import type { Picture, Traffic } from './picture';

/** A time, and a value; NaN breaks a line. */
export type Point = [number, number];
export type Range = [number, number];

export interface Mark {
  /** Each has a look of its own, so that none depends on colour alone. */
  style: 'area' | 'line' | 'dashed' | 'dots' | 'crosses' | 'band';
  label: string;
  points: Point[];
  /** Whose colour it has, on a chart of both sides. */
  side?: number;
}

/** Words on a chart, above a point or beside it. */
export interface Label {
  text: string;
  side: number;
  at: number;
  value: number;
  isKey?: boolean;
  isBeside?: boolean;
}

export interface Plot {
  marks: Mark[];
  /** The top of the value axis that this side needs. */
  top: number;
  format: (value: number) => string;
  /** Time runs downward, and the values are the two ends of the connection. */
  isLadder?: boolean;
  notes?: { at: number; end: 0 | 1; text: string }[];
  labels?: Label[];
  /** A ceiling to draw across it. */
  level?: number;
}

/** The window may dwarf the bursts, which are what the chart is about; beyond this it runs off the top. */
const WINDOW_HEADROOM = 2.3;
/** About a pixel, as a share of the time axis. A short round trip's bar would otherwise vanish. */
const NARROWEST_BAR = 1 / 400;
const MOST_NOTES = 28;

function highest(points: Point[], [from, to]: Range): number {
  return points.reduce((top, [at, value]) => (at >= from && at <= to && value > top ? value : top), 0);
}

function block(from: number, to: number, height: number): Point[] {
  return [
    [from, 0],
    [from, height],
    [to, height],
    [to, 0],
  ];
}

/**
 * Bytes per second over steps of about `stepMs`, and the step that was used. `lastEnd` may cut the last step
 * short, which would otherwise look like a slowing down.
 */
export function rates(
  series: Throughput,
  stepMs: number,
  lastEnd: (start: number) => number = () => Infinity,
): { points: Point[]; stepMs: number } {
  const group = Math.max(1, Math.round(stepMs / series.step_ms) || 1);
  const step = group * series.step_ms;
  const points: Point[] = [];
  for (let index = 0; index < series.bytes.length; index += group) {
    const start = series.start_ms + index * series.step_ms;
    const isLast = index + group >= series.bytes.length;
    const length = isLast ? Math.min(step, lastEnd(start) - start) : step;
    const bytes = series.bytes.slice(index, index + group).reduce((sum, some) => sum + some, 0);
    points.push([start, (bytes * 1000) / length], [start + length, (bytes * 1000) / length]);
  }
  const last = points.at(-1);
  return { points: last ? [[series.start_ms, 0], ...points, [last[0], 0]] : [], stepMs: step };
}

/** Averaged over a round trip at least, since within one the speed is only ever all or nothing. */
export function speedPlot(traffic: Traffic, range: Range): Plot {
  const rtt = traffic.rtt ?? 1;
  const step = rtt * Math.ceil((range[1] - range[0]) / 40 / rtt);
  // A sliver of a step holds too few packets for a true speed.
  const lastEnd = (start: number): number => Math.max(traffic.elapsed, start + Math.max(rtt, step / 4));
  const { points } = rates(traffic.throughput, step, lastEnd);
  return {
    marks: [{ style: 'area', label: t('fact-speed'), points }],
    top: highest(points, range),
    format: speed,
  };
}

export function ioPlot(picture: Picture, range: Range): Plot {
  const { points, stepMs } = rates(picture.throughput, (range[1] - range[0]) / 500);
  return {
    marks: [{ style: 'area', label: t('per-step', { step: duration(stepMs) }), points }],
    top: highest(points, range),
    format: speed,
  };
}

export function burstPlot({ bursts, rtt }: Traffic, range: Range, barWidth = 0.72): Plot {
  const room = (index: number): number => {
    const [burst, next] = [bursts[index], bursts[index + 1]];
    const own = (rtt ?? 1) * (burst?.rounds ?? 1);
    return burst && next
      ? Math.min(next.start_ms - burst.start_ms, Math.max(own, burst.end_ms - burst.start_ms))
      : own;
  };
  const narrowest = (range[1] - range[0]) * NARROWEST_BAR;
  const bars = bursts.flatMap((burst, index) =>
    block(
      burst.start_ms,
      burst.start_ms + Math.max(room(index) * barWidth, narrowest),
      burst.bytes / burst.rounds,
    ),
  );
  const offered = bursts.flatMap((burst, index): Point[] =>
    burst.offered_bytes === null
      ? []
      : [
          [burst.start_ms, burst.offered_bytes],
          [burst.start_ms + room(index), burst.offered_bytes],
        ],
  );
  const tallest = highest(bars, range);
  // The usual window, not the largest: an auto-tuned one ends far above everything else.
  const windows = offered.filter(([at]) => at >= range[0] && at <= range[1]).map(([, bytes]) => bytes);
  const window = windows.sort((a, b) => a - b)[Math.floor(windows.length / 2)] ?? 0;
  return {
    marks: [
      { style: 'area', label: t('mark-burst'), points: bars },
      { style: 'dashed', label: t('mark-offered'), points: offered },
    ],
    top: window <= tallest * WINDOW_HEADROOM ? Math.max(tallest, window) : tallest * 1.2,
    format: size,
  };
}

export function sequencePlot({ series }: Picture, range: Range): Plot {
  const points = series.sequence;
  const top = highest(points, range);
  const closed = series.closed_windows.flatMap((stretch) => block(stretch.start_ms, stretch.end_ms, top));
  const marks: Mark[] = [
    { style: 'crosses', label: t('mark-loss'), points: series.losses },
    { style: 'dots', label: t('mark-packet'), points },
    { style: 'band', label: t('mark-closed'), points: closed },
  ];
  return { marks, top, format: size };
}

export function rttPlot({ series, rtt, phases }: Picture, range: Range): Plot {
  const points = series.rtt;
  const base: Point[] =
    rtt === null
      ? []
      : [
          [0, rtt],
          [phases.total_ms, rtt],
        ];
  const marks: Mark[] = [
    { style: 'dots', label: t('mark-loaded'), points },
    { style: 'dashed', label: t('mark-unloaded'), points: base },
  ];
  return { marks, top: Math.max(highest(points, range), rtt ?? 0) * 1.2, format: duration };
}

/** Only the client's times are measured; the server's are drawn half a round trip away. */
export function ladderPlot({ phases, rtt, bursts, isUpload }: Picture, [from, to]: Range): Plot {
  const half = (rtt ?? 0) / 2;
  const [sender, receiver] = isUpload ? ([0, 1] as const) : ([1, 0] as const);
  const [data, answers]: [Point[], Point[]] = [[], []];
  const notes: NonNullable<Plot['notes']> = [];
  const cross = (line: Point[], leaves: number, start: 0 | 1): void =>
    void line.push([leaves, start], [leaves + half, 1 - start], [leaves + half, NaN]);

  const first = bursts[0]?.start_ms ?? phases.total_ms;
  let end = isUpload ? first : first - (phases.wait_ms ?? 0);
  if (!isUpload && phases.wait_ms !== null) {
    cross(answers, end, 0);
    notes.push({ at: end + half, end: 1, text: t('figure-request_bytes') });
  }
  for (const code of ['tls', 'proxy_setup', 'connect'] as const) {
    const took = phases[`${code}_ms`];
    if (took === null) continue;
    const trips = code === 'tls' && half > 0 && took > half * 3.6 && took < half * 5.5 ? 2 : 1;
    for (let trip = 0; trip < trips; trip += 1) {
      cross(answers, end - (took * (trip + 1)) / trips, 0);
      cross(answers, end - (took * trip) / trips - half, 1);
    }
    end -= took;
    notes.push({ at: end + half, end: 1, text: t(`phase-${code}`) });
  }
  for (const burst of bursts.filter(
    ({ start_ms, end_ms }) => end_ms + half >= from && start_ms - half <= to,
  )) {
    const shift = isUpload ? 0 : half;
    for (let line = 0; line <= 3; line += 1)
      cross(data, burst.start_ms + ((burst.end_ms - burst.start_ms) * line) / 3 - shift, sender);
    cross(answers, burst.start_ms + half - shift, receiver);
    notes.push({ at: burst.start_ms, end: 0, text: size(burst.bytes / burst.rounds) });
  }
  let lastAt = [-Infinity, -Infinity];
  const spaced = notes
    .sort((a, b) => a.at - b.at)
    .filter((note) => {
      const fits = note.at - (lastAt[note.end] ?? 0) >= (to - from) / MOST_NOTES;
      if (fits) lastAt = note.end === 0 ? [note.at, lastAt[1] ?? 0] : [lastAt[0] ?? 0, note.at];
      return fits;
    });
  const marks: Mark[] = [
    { style: 'line', label: t('mark-data'), points: data },
    { style: 'dashed', label: t('mark-answers'), points: answers },
  ];
  return {
    marks,
    top: 1,
    format: (end) => (end === 0 ? t('fact-client') : end === 1 ? t('fact-server') : ''),
    isLadder: true,
    notes: spaced,
  };
}

export const PLOTS = {
  speed: speedPlot,
  bursts: burstPlot,
  ladder: ladderPlot,
  sequence: sequencePlot,
  io: ioPlot,
  rtt: rttPlot,
};
export type PlotName = keyof typeof PLOTS;
