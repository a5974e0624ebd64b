// What the window is busy with, and how news of it changes that.
import type { LivePage, LiveSide, Progress, Sample, Side } from '../bindings';
import { t } from '../i18n.svelte';

export interface Watching {
  kind: 'watching';
  names: string[];
  samples: Sample[];
  /** The page that the present run is loading, or for which it needs the user. */
  live?: LivePage;
}

export type Activity =
  | {
      kind: 'testing';
      names: string[];
      sides: (LiveSide | Side | undefined)[];
      run?: { run: number; of: number };
      /** In a checkup: all the sites, which are tested one at a time. */
      sites?: string[];
      isLocating?: boolean;
      isContrasting?: boolean;
      isUpload?: boolean;
    }
  | {
      kind: 'browsing';
      names: string[];
      live: LivePage;
      /** For each side, the last picture of the load that is judged. */
      judged: (LivePage | undefined)[];
    }
  | { kind: 'experimenting'; title: string }
  | Watching
  | { kind: 'reading'; fraction: number };

/** A day of runs at one a minute. */
const MOST_SAMPLES = 1440;

export function needsUser({ stage }: LivePage): boolean {
  return ['notice', 'signing_in', 'preparing', 'recording'].includes(stage);
}

export function withSample(watch: Watching, sample: Sample): Watching {
  return { ...watch, live: undefined, samples: [...watch.samples, sample].slice(-MOST_SAMPLES) };
}

export function advanced(activity: Activity, progress: Progress): Activity {
  if (activity.kind === 'watching')
    return progress.event === 'page' ? { ...activity, live: progress.live } : activity;
  if (progress.event === 'page') return browsing(activity, progress.live);
  if (activity.kind === 'browsing' && progress.event === 'finished') return activity;
  if (activity.kind === 'browsing')
    return advanced({ kind: 'testing', names: activity.names, sides: [] }, progress);
  if (progress.event === 'experimenting')
    return { kind: 'experimenting', title: t(`experiment-${progress.kind}`) };
  if (progress.event === 'reading')
    return activity.kind === 'reading' ? { ...activity, fraction: progress.fraction } : activity;
  if (progress.event === 'locating' || progress.event === 'contrasting')
    return {
      ...(activity.kind === 'testing' ? activity : { kind: 'testing', names: [], sides: [] }),
      isLocating: progress.event === 'locating',
      isContrasting: progress.event === 'contrasting',
    };
  if (activity.kind !== 'testing') return activity;
  if (progress.event === 'repeating') {
    const names = activity.sites?.slice(progress.run - 1, progress.run) ?? activity.names;
    return { ...activity, names, run: { run: progress.run, of: progress.of }, sides: [], isLocating: false };
  }
  const sides = [...activity.sides];
  sides[progress.side] = progress.event === 'running' ? progress.live : progress.result;
  return { ...activity, sides };
}

/** A side's waterfall stays while its suspect is tested and while the other side loads. */
function browsing(activity: Activity, live: LivePage): Activity {
  const judged = activity.kind === 'browsing' ? [...activity.judged] : [];
  if (live.load && ['cold', 'over_http3', 'recording'].includes(live.stage)) judged[live.side] = live;
  return { kind: 'browsing', names: 'names' in activity ? activity.names : [], live, judged };
}

/** What the browser is doing, or for whom its page is waiting. */
export function stageInWords({ stage, host }: LivePage): string {
  const isWaiting = host && ['cold', 'over_http3', 'warm'].includes(stage);
  return t(isWaiting ? 'browsing-waiting' : `browsing-${stage}`, { host: host ?? '' });
}

/** The check that is under way, once there is an answer. */
export function checkInWords(activity: Activity): string {
  if (activity.kind === 'browsing') return stageInWords(activity.live);
  if (activity.kind === 'experimenting') return t('experimenting', { title: activity.title });
  if (activity.kind === 'testing' && activity.isContrasting) return t('contrasting');
  return t(activity.kind === 'testing' && activity.isLocating ? 'locating' : 'testing');
}
