<script lang="ts">
  import type { LiveSide, Side } from '../bindings';
  import { refitted } from '../charts/live';
  import LiveRow from '../charts/LiveRow.svelte';
  import { t } from '../i18n.svelte';
  import LiveStatus from './LiveStatus.svelte';

  interface Props {
    names: string[];
    sides: (LiveSide | Side | undefined)[];
    run?: { run: number; of: number };
    isLocating?: boolean;
  }
  let { names, sides, run, isLocating = false }: Props = $props();

  const columns = $derived(names.map((_, index) => sides[index]));
  const running = $derived(columns.find((side) => side && 'stage' in side));
  const longest = $derived(Math.max(0, ...columns.map((side) => side?.phases.total_ms ?? 0)));
  // The time axis never shrinks, so that every run of a test grows along the same one.
  let reached = 500;
  const until = $derived((reached = Math.max(reached, refitted(reached, longest))));
</script>

{#if isLocating}
  <label id="locating" class="card" aria-live="polite">
    <b>{t('locating')}</b> <span class="meaning">{t('locating.meaning')}</span><progress></progress>
  </label>
{/if}
<section
  id="live"
  hidden={isLocating && sides.length === 0}
  class="card"
  aria-label={t('the-sides')}
  data-elapsed={running?.phases.total_ms}
>
  {#if run}<p class="meaning">{t('run-of', run)}</p>{/if}
  <div class="columns">
    {#each names as name, index (index)}<LiveStatus
        {index}
        {name}
        latest={columns[index]}
        longest={until}
      />{/each}
  </div>
  <LiveRow name="speed" sides={columns} {until} />
  <LiveRow name="bursts" sides={columns} {until} />
</section>

<style>
  progress {
    display: block;
    width: 100%;
  }
  p {
    margin: 0 0 10px;
  }
</style>
