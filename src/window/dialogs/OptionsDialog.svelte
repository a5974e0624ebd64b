<script lang="ts">
  import { t } from '../../i18n.svelte';
  import { UNBOUND } from '../../state/form.svelte';
  import { getSession } from '../../state/session.svelte';
  import AddressField from '../controls/AddressField.svelte';
  import CertificateField from './CertificateField.svelte';
  import Dialog from './Dialog.svelte';

  const session = getSession();
  const { form } = session;
  let fields: HTMLElement;
  const origin = $derived(form.originOf(0));
  const others = $derived(
    Object.keys(form.subject.logins).filter((other) => ![origin, UNBOUND].includes(other)),
  );

  form.bind();

  function done(): void {
    if ([...fields.querySelectorAll('input')].every((input) => input.reportValidity())) session.close();
  }

  /** However the dialog is closed, a figure out of range never reaches a test. */
  function limit(name: 'max_megabytes' | 'max_seconds' | 'runs') {
    return ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
      if (input.validity.valid) form.method.options[name] = input.value ? input.valueAsNumber : null;
    };
  }
</script>

<Dialog title={t('options')} isWide onenter={done}>
  <div class="halves" bind:this={fields}>
    <section>
      <h3>{t('options.this-test')}</h3>
      <div class="fields">
        <label class="field">
          {t('heading-ticket')}<input
            id="ticket"
            bind:value={() => form.ticket?.number ?? '', (number) => form.setTicket(number)}
            maxlength="100"
          />
        </label>
        {#each [0, 1] as const as side (side)}
          <label class="field">
            {t(`side-label.short-${side}`)}
            <input
              id="label-{side}"
              maxlength="60"
              placeholder={t(`side-label.example-${side}`)}
              bind:value={form.subject.labels[side]}
            />
          </label>
        {/each}
      </div>
      <h3>{t('options.getting-in')}</h3>
      <label class="field">
        {t('option-headers')}
        <textarea
          id="headers"
          rows="1"
          bind:value={() => form.loginAt(origin).headers, (headers) => form.setLogin(origin, { headers })}
          placeholder="Cookie: …"
          spellcheck="false"></textarea>
      </label>
      <CertificateField {origin} />
      <p id="login-origin" class="meaning">
        {t(origin === UNBOUND ? 'login-for.first' : 'login-for', { origin })}
      </p>
      {#each others as other (other)}
        <p class="meaning other-login">
          {t('login-for.other', { origin: other })}
          <button class="quiet" onclick={() => form.setLogin(other)}>{t('login-for.forget')}</button>
        </p>
      {/each}
      <label class="field">
        {t('fact-proxy')}
        <AddressField
          id="proxy"
          address={form.proxy}
          onedit={(proxy) => (form.proxy = proxy)}
          placeholder="user:password@proxy:3128"
        />
        <span class="meaning">{t('option-proxy')}</span>
      </label>
      {#if form.negotiateHosts.length > 0}
        <p>
          {t('negotiate.allowed', { hosts: form.negotiateHosts.join(', ') })}
          <button id="forget-hosts" class="quiet" onclick={() => (form.negotiateHosts = [])}>
            {t('negotiate.forget')}
          </button>
        </p>
      {/if}
    </section>
    <section>
      <h3>{t('options.how')}</h3>
      <label class="field" title={t('option-pages.meaning')}>
        {t('option-pages')}
        <select id="pages" bind:value={form.method.pages}>
          <option value="load">{t('option-pages.load')}</option>
          <option value="sign_in">{t('option-pages.sign-in')}</option>
          <option value={null}>{t('option-pages.download')}</option>
        </select>
      </label>
      {#if form.method.pages === null}
        <label class="check">
          <input type="checkbox" bind:checked={form.method.options.large_file} />
          <span>{t('option-large-file')} <span class="meaning">{t('option-large-file.meaning')}</span></span>
        </label>
      {/if}
      <label class="check">
        <input id="locate" type="checkbox" bind:checked={form.locates} />
        <span>{t('option-locate')} <span class="meaning">{t('option-locate.meaning')}</span></span>
      </label>
      <label class="check">
        <input
          type="checkbox"
          bind:checked={
            () => form.method.options.capture === 'ask',
            (ask) => (form.method.options.capture = ask ? 'ask' : 'if_possible')
          }
        />
        <span>{t('option-capture')} <span class="meaning">{t('option-capture.meaning')}</span></span>
      </label>
      <div class="fields">
        <label class="field">
          {t('option-size')}
          <input
            id="most-size"
            type="number"
            min="0.001"
            max="1000000"
            step="any"
            placeholder="100"
            value={form.method.options.max_megabytes}
            oninput={limit('max_megabytes')}
          />
        </label>
        <label class="field">
          {t('option-time')}
          <input
            type="number"
            min="0.1"
            max="1000000"
            step="any"
            placeholder="30"
            value={form.method.options.max_seconds}
            oninput={limit('max_seconds')}
          />
        </label>
      </div>
      <div class="fields">
        <label class="field">
          {t('option-runs')}
          <input
            id="runs"
            type="number"
            min="1"
            max="100"
            placeholder="1"
            value={form.method.options.runs}
            oninput={limit('runs')}
          />
        </label>
        <label class="field">
          {t('option-family')}
          <select bind:value={form.method.options.family}>
            <option value={null}>{t('option-family.either')}</option>
            <option value="ipv4">IPv4</option>
            <option value="ipv6">IPv6</option>
          </select>
        </label>
      </div>
    </section>
  </div>
  {#snippet buttons()}<button id="options-done" class="primary" onclick={done}>{t('done')}</button>{/snippet}
</Dialog>

<style>
  .halves {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(300px, 1fr));
    gap: 18px 32px;
  }
  section {
    display: grid;
    align-content: start;
    gap: 11px;
  }
</style>
