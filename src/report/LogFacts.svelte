<!-- What an administrator searches a log by. -->
<script lang="ts">
  import type { Fact } from '../bindings';
  import { t } from '../i18n.svelte';
  import Facts from './Facts.svelte';

  let { facts }: { facts: Fact[] } = $props();
</script>

{#if facts.length > 0}
  <section id="log-facts">
    <h3>{t('heading-request')}</h3>
    <Facts {facts} />
  </section>
{/if}

<style>
  #log-facts :global(div) {
    grid-template-columns: 7.5em minmax(0, 1fr);
  }
</style>
