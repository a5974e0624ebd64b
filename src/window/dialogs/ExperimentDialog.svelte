<script lang="ts">
  import type { ExperimentKind } from '../../bindings';
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import { testableSides } from '../../state/steps';
  import Dialog from './Dialog.svelte';

  const session = getSession();

  const KINDS: ExperimentKind[] = ['parallel', 'pause', 'warm', 'addresses', 'protocols', 'route'];
  let experiments: ExperimentKind[] = $state([]);
  let connections = $state(16);
</script>

<Dialog title={t('experiments')}>
  <p>{t('experimenting.budget')}</p>
  {#each KINDS as kind (kind)}
    <label class="check">
      <input type="checkbox" value={kind} bind:group={experiments} />
      <span>{t(`experiment-${kind}`)}<br /><span class="meaning">{t(`tells-${kind}`)}</span></span>
    </label>
  {/each}
  <label>
    {t('experimenting.connections')}
    <select bind:value={connections}>
      {#each [4, 16, 32, 64, 128] as count (count)}<option value={count}>{count}</option>{/each}
    </select>
  </label>
  {#snippet buttons()}
    {#each testableSides(session) as { side, name }, index (side)}
      <button
        id="experiment-{side}"
        class={{ primary: index === 0 }}
        disabled={experiments.length === 0}
        onclick={() => session.testing.experiment(side, { experiments: [...experiments], connections })}
      >
        {t('experimenting.run', { name })}
      </button>
    {/each}
  {/snippet}
</Dialog>
