<!-- Which of a capture's connections the report is about: one from the list, or that of a named site. -->
<script lang="ts">
  import { t } from '../i18n.svelte';
  import type { OpenCapture } from '../state/opening.svelte';
  import { getSession } from '../state/session.svelte';
  import { duration, size } from '../units';

  let { capture, side }: { capture: OpenCapture; side: number } = $props();

  const session = getSession();
  const { job, opening } = session;
  let site = $derived(capture.site ?? '');

  const find = (): Promise<void> => opening.nameSite(side, site);
</script>

<div class="picker">
  <label>
    <span class="meaning one-line">{t('connections', { name: capture.name, count: capture.count })}</span>
    <select
      id="connection-{side}"
      value={capture.connection ?? session.shown?.report.sides[side]?.source.connection}
      disabled={job.isBusy}
      onchange={(event) => opening.chooseConnection(side, Number(event.currentTarget.value))}
    >
      {#each capture.connections as one (one.number)}
        <option value={one.number}>
          {duration(one.duration_ms)} · {size(one.payload_bytes)} · {one.name ?? one.server} · #{one.number}
        </option>
      {/each}
    </select>
  </label>
  <div class="site">
    <label class="meaning" for="site-{side}">{t('connections.site')}</label>
    <input
      id="site-{side}"
      placeholder="portal.example.com"
      spellcheck="false"
      autocapitalize="off"
      autocomplete="off"
      readonly={job.isBusy}
      bind:value={site}
      onkeydown={(event) => event.key === 'Enter' && !event.isComposing && !event.repeat && find()}
    />
    <button id="find-site-{side}" disabled={job.isBusy} onclick={find}>{t('connections.find')}</button>
  </div>
</div>

<style>
  .picker,
  .picker > * {
    display: flex;
    align-items: center;
    gap: 8px;
    min-width: 0;
  }
  .picker {
    flex-wrap: wrap;
    gap: 6px 20px;
    margin: -4px 0 -6px;
  }
  .picker :is(select, input, button) {
    padding-block: 3px;
    font-size: 13px;
  }
  select {
    flex: none;
    max-width: 60%;
  }
  .site > :not(input) {
    flex: none;
  }
</style>
