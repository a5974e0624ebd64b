<script lang="ts">
  import type { ExperimentKind } from '../bindings';
  import { t } from '../i18n.svelte';
  import type { Session } from '../state/session.svelte';
  import { letter } from '../units';
  import Dialog from './Dialog.svelte';

  let {
    session,
    sides,
    onclose,
  }: { session: Session; sides: { side: number; name: string }[]; onclose: () => void } = $props();

  const KINDS: ExperimentKind[] = ['parallel', 'pause', 'warm', 'addresses', 'protocols', 'route'];
  let experiments: ExperimentKind[] = $state([]);
  let connections = $state(16);

  function run(side: number): void {
    void session.experiment(side, { experiments: [...experiments], connections });
    onclose();
  }
</script>

<Dialog title={t('experiments')} {session} {onclose}>
  <p>{t('experimenting.budget')}</p>
  {#each KINDS as kind (kind)}
    <label class="check">
      <input type="checkbox" value={kind} bind:group={experiments} />
      <span>{t(`experiment-${kind}`)} <span class="meaning">{t(`tells-${kind}`)}</span></span>
    </label>
  {/each}
  <label class="most">
    {t('experimenting.connections')}
    <select bind:value={connections}>
      {#each [4, 16, 32, 64, 128] as count (count)}<option value={count}>{count}</option>{/each}
    </select>
  </label>
  <div class="buttons">
    {#each sides as { side, name } (side)}
      <button
        id="experiment-{side}"
        class="primary"
        disabled={experiments.length === 0}
        onclick={() => run(side)}
      >
        {t('experimenting.run', { name: `${letter(side)} (${name})` })}
      </button>
    {/each}
  </div>
</Dialog>

<style>
  .check {
    margin: 6px 0;
  }
  .most {
    display: block;
    margin: 14px 0;
  }
</style>
