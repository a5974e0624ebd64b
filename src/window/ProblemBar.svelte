<script lang="ts">
  import { t } from '../i18n.svelte';
  import ToneIcon from '../report/ToneIcon.svelte';
  import { getSession } from '../state/session.svelte';
  import IconButton from './controls/IconButton.svelte';

  const { messages } = getSession();
</script>

{#if messages.problem}
  <div class="problem" role="alert">
    <ToneIcon tone="failed" />
    <p><b>{messages.problem.title}</b><br />{messages.problem.advice}</p>
    <IconButton icon="close" label={t('dismiss')} onclick={() => (messages.problem = null)} />
  </div>
{/if}

<style>
  .problem {
    display: flex;
    align-items: center;
    gap: 12px;
    padding: 8px 8px 8px 14px;
    border-radius: 10px;
    background: var(--sunken);
  }
  .problem p {
    flex: 1;
    margin: 0;
  }
</style>
