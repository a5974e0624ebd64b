<script lang="ts">
  import { t } from '../i18n.svelte';
  import type { Session } from '../state/session.svelte';

  let { session }: { session: Session } = $props();

  const CAPPED = [8, 15, 22, 22, 22, 22, 22, 22, 22];
  const HEALTHY = [8, 15, 28, 50, 84];
</script>

<section>
  <svg viewBox="0 0 320 90" width="320" height="90" aria-hidden="true">
    {#each CAPPED as height, index (index)}<rect
        class="side-0"
        x={index * 20}
        y={90 - height}
        width="14"
        {height}
        rx="3"
      />{/each}
    {#each HEALTHY as height, index (index)}<rect
        class="side-1"
        x={220 + index * 20}
        y={90 - height}
        width="14"
        {height}
        rx="3"
      />{/each}
  </svg>
  <h2>{t('welcome')}</h2>
  <p>{t('welcome.text')}</p>
  <div class="buttons">
    <button id="example" onclick={() => session.showExample()}>{t('see-example')}</button>
    <button onclick={() => session.chooseFiles()}>{t('open-files')}</button>
  </div>
  <p class="meaning">{t('welcome.privacy')}</p>
</section>

<style>
  section {
    display: grid;
    justify-items: center;
    padding: 64px 0 24px;
    text-align: center;
  }
  rect {
    fill: var(--side);
  }
  h2 {
    margin: 26px 0 0;
    font-size: 24px;
  }
  p {
    max-width: 560px;
    margin: 12px 0 18px;
    font-size: 15.5px;
  }
  .meaning {
    font-size: 13px;
  }
</style>
