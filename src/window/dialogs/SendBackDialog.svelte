<!-- Opens a mail with the summary at once. A `mailto:` link cannot attach a file, so the user is shown which. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { SentBack } from '../../bindings';
  import { t } from '../../i18n.svelte';
  import { getSession } from '../../state/session.svelte';
  import { recipientOf } from '../../state/steps';
  import Icon from '../controls/Icon.svelte';
  import CopyButton from '../controls/CopyButton.svelte';
  import Dialog from './Dialog.svelte';

  const session = getSession();
  const { backend, messages, settings } = session;
  const helpdesk = recipientOf(session);
  let sent: SentBack | null | undefined = $state.raw(null);

  onMount(async () => {
    const choice = { form: 'html', redact: true, language: settings.language } as const;
    if (helpdesk) sent = await messages.attempt(() => backend.sendBack(choice, helpdesk));
  });
</script>

<Dialog title={t(sent?.mail_opened ? 'send-back.attach' : 'send-back.title')}>
  {#if sent}
    <p role="status">
      {t(sent.mail_opened ? 'send-back.opened' : 'send-back.not-opened', {
        address: helpdesk?.address ?? '',
      })}
    </p>
    <div class="file">
      <Icon name="file" size={32} />
      <p>
        <b>{sent.path.split(/[\\/]/).at(-1)}</b><br /><span id="sent-path" class="meaning">{sent.path}</span>
      </p>
    </div>
    <p class="meaning">{t('send-back.meaning')}</p>
  {:else if sent === null}
    <progress aria-label={t('send-back.title')}></progress>
  {/if}
  {#snippet buttons()}
    {#if sent}
      <button
        id="show-sent"
        class="primary"
        onclick={() => messages.attempt(() => backend.showSent())}
        {@attach (button) => button.focus()}
      >
        {t('send-back.show')}
      </button>
      <CopyButton text={sent.text} label={t('copy-summary')} />
      <CopyButton text={helpdesk?.address ?? ''} label={t('send-back.copy-address')} />
    {:else}
      <button disabled={sent === null} onclick={() => session.open('export')}>{t('export')}…</button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .file {
    display: flex;
    align-items: center;
    gap: 14px;
    padding: 14px 16px;
    border-radius: 10px;
    background: var(--sunken);
  }
  progress {
    width: 100%;
  }
</style>
