<script lang="ts">
  import { t } from '../i18n.svelte';

  let { text, what }: { text: string; what: string } = $props();

  let outcome: 'copy' | 'copied' | 'copy-failed' = $state('copy');

  // A page opened from a mail or over plain HTTP may have no clipboard at all.
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      outcome = 'copied';
    } catch {
      outcome = 'copy-failed';
    }
  }
</script>

<button class="quiet no-print" aria-live="polite" onclick={copy} onblur={() => (outcome = 'copy')}>
  {t(outcome)}<span class="unseen">: {what}</span>
</button>
