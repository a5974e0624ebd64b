<!-- Someone else's request. It says what it will contact, and waits for a click. -->
<script lang="ts">
  import { t } from '../i18n.svelte';
  import { getSession } from '../state/session.svelte';

  const session = getSession();
  const { addresses, form, settings } = session;
  const request = $derived(form.request);
  const helpdesk = $derived(form.ticket?.helpdesk);
</script>

<section id="asked">
  <h2 tabindex="-1" {@attach (heading) => heading.focus()}>{t('asked')}</h2>
  <p class="lead">{t('asked.contacts')}</p>
  <dl>
    {#each request.addresses as address, side (side)}
      <dt>{t(`address-${side}`)}</dt>
      <dd>
        <b>{addresses.hostOf(address)}</b><br /><span class="meaning">{addresses.nameOf(address)}</span>
      </dd>
    {/each}
    {#if request.action}
      <dt>{t('slow')}</dt>
      <dd id="asked-action">
        <b>
          {t(`slow.${request.action.kind}`)}{#if request.action.name}&nbsp;· {request.action.name}{/if}
        </b><br />
        <span class="meaning">{t(`beforehand.${request.action.kind}`)}</span>
      </dd>
    {/if}
    {#if request.ticket}<dt>{t('heading-ticket')}</dt>
      <dd>{request.ticket}</dd>{/if}
    {#if helpdesk}
      <dt>{t('asked.reply')}</dt>
      <dd>
        {helpdesk.address}{#if helpdesk.name}&nbsp;<span class="meaning">({helpdesk.name})</span>{/if}
      </dd>
    {/if}
    <dt><label for="asked-location">{t('asked.where')}</label></dt>
    <dd>
      <input
        id="asked-location"
        maxlength="100"
        placeholder={t('ran-by-location.placeholder')}
        bind:value={settings.location.value}
      />
    </dd>
  </dl>
  <div class="buttons">
    <button id="accept" class="primary" onclick={() => session.testing.test()}>{t('asked.run')}</button>
    <button id="decline" onclick={() => session.startAnew()}>{t('asked.decline')}</button>
    <button id="asked-options" class="quiet" onclick={() => session.open('options')}>{t('options')}</button>
  </div>
  <p class="meaning">
    {#if !request.action}
      {t('asked.limits', {
        size: request.options.max_megabytes ?? 100,
        time: request.options.max_seconds ?? 30,
      })}
      {t('asked.runs', { runs: request.options.runs ?? 1 })}
      {#if form.pages}{t('asked.pages')}{:else if request.options.large_file}{t('asked.large-file')}{/if}
    {/if}
    {#if form.facts.some((facts) => facts?.opens_once)}{t('beforehand.token')}{/if}
    {#if request.options.capture === 'ask'}{t('asked.capture')}{/if}
  </p>
</section>

<style>
  section {
    width: min(100%, 620px);
    margin: 0 auto;
  }
  h2 {
    margin: 0;
    outline: none;
    font-size: 28px;
    letter-spacing: -0.02em;
  }
  .lead {
    margin: 4px 0 20px;
    color: var(--muted);
    font-size: 16px;
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: baseline;
    gap: 12px 24px;
    margin: 0 0 20px;
    padding: 18px 22px;
    border-radius: 12px;
    background: var(--sunken);
  }
  dt {
    color: var(--muted);
  }
  dd {
    margin: 0;
  }
  input {
    width: 100%;
  }
  b {
    font-size: 17px;
  }
  button:not(.quiet) {
    padding: 10px 22px;
    font-size: 15px;
  }
  p.meaning {
    margin-top: 20px;
  }
</style>
