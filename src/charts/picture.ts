import type { Burst, LiveSide, Phases, Series, Side, Throughput } from '../bindings';

/** What the charts need of a side, whether it is still running or done. */
export interface Picture {
  phases: Phases;
  rtt: number | null;
  bursts: Burst[];
  throughput: Throughput;
  series: Series | null;
  isUpload: boolean;
}

export function pictureOf(side: LiveSide | Side): Picture {
  const common = { phases: side.phases, rtt: side.rtt_ms, bursts: side.bursts };
  return 'stage' in side
    ? { ...common, throughput: side.throughput, series: null, isUpload: false }
    : {
        ...common,
        throughput: side.series.throughput,
        series: side.series,
        isUpload: side.transfer?.sender === 'client',
      };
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
  'wait',
  'transfer',
  'idle',
  'other',
] as const;

export function phasesOf(phases: Phases): { code: (typeof PHASES)[number]; ms: number }[] {
  return PHASES.flatMap((code) => {
    const ms = phases[`${code}_ms`];
    return ms === null || (code === 'other' && ms < Math.max(1, phases.total_ms * 0.01))
      ? []
      : [{ code, ms }];
  });
}
