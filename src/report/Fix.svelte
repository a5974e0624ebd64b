<!-- For whoever fixes it: the setting to change, and commands that check the finding. -->
<script lang="ts">
  import type { Fact, FixText } from '../bindings';
  import { t } from '../i18n.svelte';
  import Commands from './Commands.svelte';
  import LogFacts from './LogFacts.svelte';

  let { fix, request }: { fix: FixText; request: Fact[] } = $props();
</script>

<div id="fix">
  {#if fix.changes.length > 0}
    <h3>{t('heading-change')}</h3>
    <ul>
      {#each fix.changes as change, index (index)}<li>{change}</li>{/each}
    </ul>
  {/if}
  {#if fix.gain}<p>{fix.gain}</p>{/if}
  <LogFacts facts={request} />
  <h3>{t('heading-check')}</h3>
  <p>{fix.check}</p>
  <Commands commands={fix.commands} />
</div>

<style>
  div {
    margin-top: 14px;
    padding: 2px 16px 14px;
    border: 1px solid var(--border);
    border-radius: 12px;
  }
  li + li {
    margin-top: 4px;
  }
  p {
    margin: 6px 0;
  }
</style>
