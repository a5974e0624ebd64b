<!-- How far one side has got, in words and figures. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { LiveSide, Side } from '../../bindings';
  import { t } from '../../i18n.svelte';
  import PhaseBar from '../../report/PhaseBar.svelte';
  import SideHeading from '../../report/SideHeading.svelte';
  import { duration, size } from '../../units';

  interface Props {
    index: number;
    name: string;
    latest: LiveSide | Side | undefined;
    longest: number;
    isUpload: boolean;
  }
  let { index, name, latest, longest, isUpload }: Props = $props();

  /** Figures that change faster than this cannot be read, and text is the dearest thing to draw. */
  const READABLE_MS = 200;
  const beat = $derived(
    latest && 'stage' in latest
      ? `${latest.stage} ${Math.floor(latest.phases.total_ms / READABLE_MS)}`
      : latest,
  );
  const side = $derived(beat ? untrack(() => latest) : undefined);
  const live = $derived(side && 'stage' in side ? side : null);
  const status = $derived.by(() => {
    if (!side) return t(index === 0 ? 'stage-starting' : 'stage-queued');
    if ('stage' in side)
      return t(isUpload && side.stage === 'transfer' ? 'stage-upload' : `stage-${side.stage}`);
    return side.error ? t('stage-failed') : t('stage-done');
  });
</script>

<div class="side-{index}">
  <SideHeading side={index} {name} total={side ? duration(side.phases.total_ms) : ''} />
  <p>
    <span role="status">{status}</span>
    {#if live?.received_bytes}
      {#if live.expected_bytes}<progress
          aria-label={status}
          value={live.received_bytes}
          max={live.expected_bytes}
        ></progress>{/if}
      <b>{size(live.received_bytes)}</b>
    {/if}
  </p>
  <PhaseBar phases={side?.phases} {longest} />
</div>

<style>
  p {
    display: flex;
    align-items: center;
    gap: 10px;
    margin: 0 0 10px;
  }
  progress {
    flex: 1;
    accent-color: var(--side-strong);
  }
  b {
    min-width: 56px;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
</style>
