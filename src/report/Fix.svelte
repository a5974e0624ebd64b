<!-- For whoever fixes it: the setting to change, and commands that check the finding. -->
<script lang="ts">
  import type { FixText } from '../bindings';
  import { t } from '../i18n.svelte';
  import Commands from './Commands.svelte';

  let { fix }: { fix: FixText } = $props();
</script>

<div id="fix">
  {#if fix.changes.length > 0}
    <h3>{t('heading-change')}</h3>
    <ul>
      {#each fix.changes as { label, value }, index (index)}
        <li>
          {#if label}<b>{label}:</b>{/if}{value}
        </li>
      {/each}
    </ul>
  {/if}
  {#if fix.gain}<p>{fix.gain}</p>{/if}
  <h3>{t('heading-check')}</h3>
  <p>{fix.check}</p>
  <Commands commands={fix.commands} />
</div>

<style>
  div {
    padding: 2px 16px 14px;
    border: 1px solid var(--border);
    border-radius: 12px;
  }
  h3 {
    margin-top: 12px;
    font-size: 16px;
  }
  li + li {
    margin-top: 4px;
  }
  b {
    margin-right: 0.35em;
  }
  p {
    margin: 6px 0;
  }
</style>
