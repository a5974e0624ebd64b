<!-- Someone else's request. It says what it will contact, and waits for a click. -->
<script lang="ts">
  import { t } from '../i18n.svelte';
  import SideBadge from '../report/SideBadge.svelte';
  import type { Session } from '../state/session.svelte';

  let { session }: { session: Session } = $props();

  const request = $derived(session.form.request);

  /** The host as it will be looked up, so that neither a user name nor look-alike letters can disguise it. */
  function hostOf(address: string): string {
    try {
      return new URL(/^https?:/i.test(address) ? address : `https://${address}`).host;
    } catch {
      return address;
    }
  }
</script>

<section id="asked" class="card">
  <h2 tabindex="-1" {@attach (heading) => heading.focus()}>
    {t('asked')}{#if request.ticket}&nbsp;<span class="chip">
        {t('heading-ticket')}
        {request.ticket}
      </span>{/if}
  </h2>
  <p>{t('asked.contacts')}</p>
  {#each request.addresses as address, side (side)}
    <p class="address"><SideBadge {side} /><b>{hostOf(address)}</b><span class="meaning">{address}</span></p>
  {/each}
  <p>
    {t('asked.limits', {
      size: request.options.max_megabytes ?? 100,
      time: request.options.max_seconds ?? 30,
    })}
    {t('asked.runs', { runs: request.options.runs ?? 1 })}
    {#if session.form.pages}{t('asked.pages')}{:else if request.options.large_file}{t(
        'asked.large-file',
      )}{/if}
    {#if request.options.capture === 'ask'}{t('asked.capture')}{/if}
  </p>
  <div class="buttons">
    <button id="accept" class="primary" onclick={() => session.test()}>{t('asked.run')}</button>
    <button onclick={() => (session.asked = null)}>{t('asked.decline')}</button>
  </div>
</section>

<style>
  h2 {
    font-size: 20px;
    outline: none;
  }
  .address {
    display: flex;
    align-items: center;
    gap: 10px;
    font-size: 16px;
  }
</style>
