// What the window is busy with, and how news of it changes that.
import type { LiveSide, Progress, Side } from '../bindings';
import { t } from '../i18n.svelte';

export type Activity =
  | {
      kind: 'testing';
      names: string[];
      sides: (LiveSide | Side | undefined)[];
      run?: { run: number; of: number };
    }
  | { kind: 'experimenting'; title: string }
  | { kind: 'watching' }
  | { kind: 'reading'; fraction: number };

export function advanced(activity: Activity, progress: Progress): Activity {
  if (progress.event === 'experimenting')
    return { kind: 'experimenting', title: t(`experiment-${progress.kind}`) };
  if (progress.event === 'reading')
    return activity.kind === 'reading' ? { ...activity, fraction: progress.fraction } : activity;
  if (activity.kind !== 'testing') return activity;
  if (progress.event === 'repeating')
    return { ...activity, run: { run: progress.run, of: progress.of }, sides: [] };
  const sides = [...activity.sides];
  sides[progress.side] = progress.event === 'running' ? progress.live : progress.result;
  return { ...activity, sides };
}
