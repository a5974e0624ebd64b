<script lang="ts">
  import type { LiveSide, Side } from '../../bindings';
  import { refitted } from '../../charts/live';
  import LiveRow from '../../charts/LiveRow.svelte';
  import { t } from '../../i18n.svelte';
  import LiveStatus from './LiveStatus.svelte';

  interface Props {
    names: string[];
    sides: (LiveSide | Side | undefined)[];
    run?: { run: number; of: number };
    isLocating?: boolean;
    isUpload?: boolean;
  }
  let { names, sides, run, isLocating = false, isUpload = false }: Props = $props();

  const columns = $derived(names.map((_, index) => sides[index]));
  const running = $derived(columns.find((side) => side && 'stage' in side));
  const longest = $derived(Math.max(0, ...columns.map((side) => side?.phases.total_ms ?? 0)));
  // The time axis never shrinks, so that every run of a test grows along the same one.
  let reached = 500;
  const until = $derived((reached = Math.max(reached, refitted(reached, longest))));
</script>

<div class="heading" role="status">
  {#if isLocating}
    <h2 id="locating">{t('locating')}</h2>
    <span class="meaning">{t('locating.meaning')}</span>
  {:else}
    <h2>{t('testing')}</h2>
    <span class="meaning">{run ? t('run-of', run) : ''}</span>
  {/if}
  {#if isLocating}<progress aria-label={t('locating')}></progress>{/if}
</div>
<section
  id="live"
  hidden={isLocating && sides.length === 0}
  aria-label={t('the-sides')}
  data-elapsed={running?.phases.total_ms}
>
  <div class="columns">
    {#each names as name, index (index)}<LiveStatus
        {index}
        {name}
        {isUpload}
        latest={columns[index]}
        longest={until}
      />{/each}
  </div>
  <LiveRow name="speed" sides={columns} {until} />
  <LiveRow name="bursts" sides={columns} {until} />
</section>

<style>
  .heading {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 14px;
    margin-bottom: -12px;
  }
  h2 {
    margin: 0;
    font-size: 17px;
  }
  progress {
    flex: 1;
  }
</style>
