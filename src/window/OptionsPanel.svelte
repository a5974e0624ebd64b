<script lang="ts">
  import { t } from '../i18n.svelte';
  import type { Form } from '../state/form.svelte';

  interface Props {
    form: Form;
    disabled: boolean;
    onwatch: () => void;
    onsites: () => void;
  }
  let { form, disabled, onwatch, onsites }: Props = $props();

  const filled = $derived(form);
</script>

<fieldset {disabled} aria-label={t('options')}>
  <label class="wide">
    {t('option-pages')}
    <select id="pages" bind:value={filled.pages}>
      <option value="load">{t('option-pages.load')}</option>
      <option value="sign_in">{t('option-pages.sign-in')}</option>
      <option value="action">{t('option-pages.action')}</option>
      <option value={null}>{t('option-pages.download')}</option>
    </select>
  </label>
  <p class="wide meaning">{t('option-pages.meaning')}</p>
  <label class="check wide">
    <input type="checkbox" bind:checked={filled.options.large_file} />
    <span>{t('option-large-file')} <span class="meaning">{t('option-large-file.meaning')}</span></span>
  </label>
  <label class="check wide">
    <input
      type="checkbox"
      bind:checked={
        () => filled.options.capture === 'ask',
        (ask) => (filled.options.capture = ask ? 'ask' : 'if_possible')
      }
    />
    <span>{t('option-capture')} <span class="meaning">{t('option-capture.meaning')}</span></span>
  </label>
  <label class="check wide">
    <input id="locate" type="checkbox" bind:checked={filled.locates} />
    <span>{t('option-locate')} <span class="meaning">{t('option-locate.meaning')}</span></span>
  </label>
  <p class="wide"><button id="choose-sites" type="button" onclick={onsites}>{t('just-me.choose')}</button></p>
  <label>{t('heading-ticket')}<input id="ticket" bind:value={filled.ticket} maxlength="100" /></label>
  <label>
    {t('option-family')}
    <select bind:value={filled.options.family}>
      <option value={null}>{t('option-family.either')}</option>
      <option value="ipv4">IPv4</option>
      <option value="ipv6">IPv6</option>
    </select>
  </label>
  <label>
    {t('option-size')}<input
      type="number"
      min="0.001"
      max="1000000"
      step="any"
      placeholder="100"
      bind:value={filled.options.max_megabytes}
    />
  </label>
  <label>
    {t('option-time')}<input
      type="number"
      min="0.1"
      max="1000000"
      step="any"
      placeholder="30"
      bind:value={filled.options.max_seconds}
    />
  </label>
  <label class="wide">
    {t('fact-proxy')}<input
      bind:value={filled.proxy}
      placeholder="user:password@proxy:3128"
      spellcheck="false"
      autocomplete="off"
    />
    <span class="meaning">{t('option-proxy')}</span>
  </label>
  <label class="wide">
    {t('option-headers')}<textarea
      rows="1"
      bind:value={filled.headers}
      placeholder="Cookie: …"
      spellcheck="false"></textarea>
    <span class="meaning">{t('option-headers.meaning')}</span>
  </label>
  <label>
    {t('option-runs')}<input
      type="number"
      min="1"
      max="100"
      placeholder="1"
      bind:value={filled.options.runs}
    />
  </label>
  <label>
    {t('watch.every')}<input
      id="every"
      type="number"
      min="1"
      max="86400"
      placeholder="60"
      bind:value={filled.everySeconds}
    />
  </label>
  <button id="watch" type="button" disabled={form.names.length === 0} onclick={onwatch}>{t('watch')}</button>
</fieldset>

<style>
  fieldset {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    align-items: start;
    gap: 12px 14px;
    margin: 10px 0 6px;
    padding: 0;
    border: 0;
  }
  label:not(.check) {
    display: grid;
    gap: 3px;
  }
  button,
  p {
    align-self: end;
    margin: 0;
  }
  .wide {
    grid-column: span 2;
  }
</style>
