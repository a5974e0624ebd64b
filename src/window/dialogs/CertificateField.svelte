<!-- The client certificate for one origin: one from the system's store, or from a file. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { OfferedCertificate } from '../../bindings';
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';

  let { origin }: { origin: string } = $props();

  const { backend, form, messages } = getSession();
  let stored: OfferedCertificate[] = $state.raw([]);
  const chosen = $derived(form.loginAt(origin).certificate);
  const offered = $derived(chosen ? [...stored.filter(({ name }) => name !== chosen.name), chosen] : stored);

  onMount(async () => (stored = (await messages.attempt(() => backend.listCertificates())) ?? []));

  function choose(certificate: OfferedCertificate | undefined, password = ''): void {
    form.setLogin(origin, { certificate: certificate ? { ...certificate, password } : null });
  }

  async function chooseFile(): Promise<void> {
    const certificate = await messages.attempt(() => backend.chooseCertificate());
    if (certificate) choose(certificate);
  }
</script>

<div class="field">
  <label for="certificates">{t('client-certificate')}</label>
  <div class="choice">
    <select
      id="certificates"
      bind:value={() => chosen?.id ?? '', (id) => choose(offered.find((one) => one.id === id))}
    >
      <option value="">{t('client-certificate.none')}</option>
      {#each offered as { id, name } (id)}<option value={id}>{name}</option>{/each}
    </select>
    <button id="certificate-file" onclick={chooseFile}>{t('client-certificate.file')}</button>
  </div>
</div>
{#if chosen?.needs_password}
  <label class="field">
    {t('client-certificate.password')}
    <input
      id="certificate-password"
      type="password"
      autocomplete="off"
      bind:value={() => chosen.password, (password) => choose(chosen, password)}
    />
  </label>
{/if}

<style>
  .choice {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 8px;
  }
</style>
