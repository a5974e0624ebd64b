import type { Burst, LiveSide, Phases, Series, Side, Throughput } from '../bindings';

/** What the two live charts need of a side. */
export interface Traffic {
  elapsed: number;
  rtt: number | null;
  bursts: Burst[];
  throughput: Throughput;
}

export const NO_TRAFFIC: Traffic = {
  elapsed: 0,
  rtt: null,
  bursts: [],
  throughput: { start_ms: 0, step_ms: 1, bytes: [] },
};

/** What all the charts need of a finished side. */
export interface Picture extends Traffic {
  phases: Phases;
  series: Series;
  isUpload: boolean;
}

export function trafficOf(side: LiveSide | Side): Traffic {
  const { throughput } = 'stage' in side ? side : side.series;
  return { elapsed: side.phases.total_ms, rtt: side.rtt_ms, bursts: side.bursts, throughput };
}

export function pictureOf(side: Side): Picture {
  const { phases, series, transfer } = side;
  return { ...trafficOf(side), phases, series, isUpload: transfer?.sender === 'client' };
}

/** In the order in which they happen. */
export const PHASES = [
  'proxy_discovery',
  'dns',
  'failed_attempts',
  'redirects',
  'connect',
  'proxy_setup',
  'tls',
  'login',
  'wait',
  'transfer',
  'idle',
  'other',
] as const;

export function phasesOf(phases: Phases): { code: (typeof PHASES)[number]; ms: number }[] {
  return PHASES.flatMap((code) => {
    const ms = phases[`${code}_ms`] ?? null;
    return ms === null || (code === 'other' && ms < Math.max(1, phases.total_ms * 0.01))
      ? []
      : [{ code, ms }];
  });
}
