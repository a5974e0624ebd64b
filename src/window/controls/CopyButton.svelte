<script lang="ts">
  import { t } from '../../i18n.svelte';

  let { text, label, isMain = false }: { text: string; label: string; isMain?: boolean } = $props();

  let copied: string | null = $state(null);
  let failed = $state(false);

  function copy(): void {
    navigator.clipboard.writeText(text).then(
      () => (copied = text),
      () => (failed = true),
    );
  }
</script>

<button class={{ primary: isMain }} disabled={!text} aria-live="polite" onclick={copy}>
  {copied === text ? t('copied') : failed ? t('copy-failed') : label}
</button>
