// The first use of each typeface and of the charts takes up to a third of a second. Done unseen at start-up,
// it falls into no test and holds up no answer.
import { flushSync, mount, unmount, type Component } from 'svelte';
import type { LiveSide, Phases } from '../../bindings';
import { PHASES } from '../../charts/picture';
import { inTurn } from '../../frames';
import { t } from '../../i18n.svelte';
import LiveView from './LiveView.svelte';

function layOutUnseen<Props extends Record<string, unknown>>(view: Component<Props>, props: Props): void {
  const target = document.body.appendChild(document.createElement('div'));
  const shown = mount(view, { target, props });
  flushSync();
  target.getBoundingClientRect();
  void unmount(shown);
  target.remove();
}

export function rehearse(): void {
  const words = t('stage-transfer');
  const phases = Object.fromEntries([...PHASES, 'app_wait', 'total'].map((code) => [`${code}_ms`, 1]));
  const side: LiveSide = {
    stage: 'transfer',
    phases: phases as Phases,
    rtt_ms: 1,
    received_bytes: 1,
    expected_bytes: 2,
    throughput: { start_ms: 0, step_ms: 1, bytes: [1] },
    bursts: [{ start_ms: 0, end_ms: 1, bytes: 1, packets: 1, offered_bytes: 1, rounds: 1, limit: null }],
  };
  inTurn(() => layOutUnseen(LiveView, { names: [words], sides: [side] }));
}
