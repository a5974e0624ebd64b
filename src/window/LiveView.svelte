<script lang="ts">
  import type { LiveSide, Side } from '../bindings';
  import ChartRow from '../charts/ChartRow.svelte';
  import { pictureOf } from '../charts/picture';
  import { t } from '../i18n.svelte';
  import PhaseBar from '../report/PhaseBar.svelte';
  import SideHeading from '../report/SideHeading.svelte';
  import { setViewport, Viewport } from '../state/viewport.svelte';
  import { duration, size } from '../units';

  let {
    names,
    sides,
    run,
  }: { names: string[]; sides: (LiveSide | Side | undefined)[]; run?: { run: number; of: number } } =
    $props();

  const pictures = $derived(names.map((_, index) => sides[index] && pictureOf(sides[index])));
  const columns = $derived(
    names.map((name, index) => {
      const side = sides[index];
      return { name, side, live: side && 'stage' in side ? side : null };
    }),
  );
  const longest = $derived(Math.max(1, ...sides.map((side) => side?.phases.total_ms ?? 0)));
  // The axis grows in steps, so that the charts grow along it rather than shrink.
  const axis = $derived(500 * 1.5 ** Math.max(0, Math.ceil(Math.log(longest / 500) / Math.log(1.5))));
  setViewport(new Viewport(() => axis, null));

  function status(side: LiveSide | Side | undefined, index: number): string {
    if (!side) return t(index === 0 ? 'stage-starting' : 'stage-queued');
    if ('stage' in side) return t(`stage-${side.stage}`);
    return side.error ? t('stage-failed') : t('stage-done');
  }
</script>

<section id="live" class="card" aria-label={t('the-sides')}>
  {#if run}<p class="meaning">{t('run-of', run)}</p>{/if}
  <div class="columns">
    {#each columns as { name, side, live }, index (index)}
      <div class="side-{index}" data-elapsed={live?.phases.total_ms}>
        <SideHeading side={index} {name} total={side ? duration(side.phases.total_ms) : ''} />
        <p>
          <span role="status">{status(side, index)}</span>
          {#if live?.received_bytes}
            {#if live.expected_bytes}<progress
                aria-label={t('stage-transfer')}
                value={live.received_bytes}
                max={live.expected_bytes}
              ></progress>{/if}
            <b>{size(live.received_bytes)}</b>
          {/if}
        </p>
        <PhaseBar phases={side?.phases} longest={axis} />
      </div>
    {/each}
  </div>
  <ChartRow name="speed" {pictures} />
  <ChartRow name="bursts" {pictures} />
</section>

<style>
  /* What changes many times a second is laid out and painted by itself. */
  section,
  [data-elapsed] {
    contain: content;
  }
  p {
    display: flex;
    align-items: center;
    gap: 10px;
    margin: 0 0 10px;
  }
  progress {
    flex: 1;
    accent-color: var(--side);
  }
  b {
    min-width: 56px;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
</style>
