<script lang="ts">
  import type { GroupText } from './bindings';
  import GroupView from './group/GroupView.svelte';
  import { t } from './i18n.svelte';

  let { text }: { text: GroupText } = $props();
</script>

<main>
  <h1 class="meaning" style:margin="0 0 -6px">Burstscope · {t('who-else')}</h1>
  <GroupView {text} />
</main>
