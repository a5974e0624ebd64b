<!-- For the helpdesk: a link or a file that opens a user's app with this test filled in. -->
<script lang="ts">
  import type { Problem, RequestLink } from '../../bindings';
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import AddressField from '../controls/AddressField.svelte';
  import CopyButton from '../controls/CopyButton.svelte';
  import SlowChoice from '../controls/SlowChoice.svelte';
  import Dialog from './Dialog.svelte';

  const session = getSession();
  const { backend, form, messages, settings } = session;

  // A draft of its own: a ticket typed for someone else must not land on this user's next test.
  const addresses = $state($state.snapshot(form.subject.addresses));
  let ticket = $state(form.request.ticket ?? '');
  let action = $state($state.snapshot(form.subject.action));
  let name = $state(settings.replyName.value || (settings.helpdesk?.name ?? ''));
  let address = $state(settings.replyAddress.value || (settings.helpdesk?.address ?? ''));
  let link = $state('');
  let trouble = $state('');

  const asked: RequestLink = $derived({
    request: {
      addresses: addresses.map((one) => one.trim()).filter(Boolean),
      options: form.request.options,
      ticket: ticket.trim() || null,
      action: $state.snapshot(action) ?? undefined,
    },
    helpdesk: address.trim() ? { name: name.trim() || null, address: address.trim() } : null,
  });

  $effect(() => {
    let isCurrent = true;
    const made = addresses[0]?.trim() ? backend.makeLink(asked) : Promise.resolve('');
    made.then(
      (answer) => isCurrent && ([link, trouble] = [answer, '']),
      (problem: Problem) => isCurrent && ([link, trouble] = ['', problem.text?.title ?? String(problem)]),
    );
    return () => (isCurrent = false);
  });

  async function save(): Promise<void> {
    if (await messages.save(() => backend.saveRequest(asked))) session.close();
  }
</script>

<Dialog title={t('ask-someone')} isWide>
  <p>{t('ask-someone.text')}</p>
  <div class="fields">
    {#each [0, 1] as const as side (side)}
      <label class="field">
        {t(`address-${side}`)}<AddressField
          id="ask-{side}"
          address={addresses[side]}
          onedit={(typed) => (addresses[side] = typed)}
        />
      </label>
    {/each}
  </div>
  <SlowChoice id="ask-slow" bind:action />
  <div class="fields">
    <label class="field">
      {t('heading-ticket')}<input id="ask-ticket" bind:value={ticket} maxlength="100" />
    </label>
    <label class="field">
      {t('ask-someone.address')}
      <input
        id="ask-address"
        bind:value={address}
        oninput={(event) => (settings.replyAddress.value = event.currentTarget.value)}
        placeholder="help@example.com"
        maxlength="254"
        spellcheck="false"
      />
    </label>
    <label class="field">
      {t('ask-someone.name')}
      <input
        id="ask-name"
        bind:value={name}
        oninput={(event) => (settings.replyName.value = event.currentTarget.value)}
        maxlength="100"
      />
    </label>
  </div>
  <label class="field">
    {t('link')}<textarea id="link" rows="2" readonly value={link} placeholder={trouble}></textarea>
  </label>
  <p class="meaning">{t('ask-someone.meaning')}</p>
  {#snippet buttons()}
    <CopyButton text={link} label={t('copy-link')} isMain />
    <button id="save" disabled={!link} onclick={save}>{t('save-request')}</button>
  {/snippet}
</Dialog>
