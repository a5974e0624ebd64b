<!-- Its controls are hidden rather than removed: WebKitGTK never frees one that has been part of a form. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { t } from '../i18n.svelte';
  import { focusField } from '../state/commands';
  import { getSession } from '../state/session.svelte';
  import AddressNotes from './AddressNotes.svelte';
  import AddressField from './controls/AddressField.svelte';
  import Icon from './controls/Icon.svelte';
  import IconButton from './controls/IconButton.svelte';
  import SlowChoice from './controls/SlowChoice.svelte';

  let { isLarge, hidden }: { isLarge: boolean; hidden: boolean } = $props();

  const session = getSession();
  const { form, job, testing } = session;
  /** The subject for which the second field was asked for. Another subject begins without it. */
  let offeredFor: object | null = $state.raw(null);
  const hasSecond = $derived(offeredFor === form.subject || form.subject.addresses[1] !== '');
  const isBusy = $derived(job.isBusy);
  const isRepeat = $derived(testing.isRepeat);
  const isLink = $derived(form.facts.some((facts) => facts?.is_link));
  const label = $derived(
    isLink ? 'open-link' : isRepeat ? 'run-again' : form.request.addresses.length > 1 ? 'compare' : 'test',
  );
  /** An address has been entered that the report on screen did not test. */
  const isNew = $derived(!isRepeat && !isLink && form.request.addresses.length > 0);
  const opensOnce = $derived(form.facts.some((facts) => facts?.opens_once));
  const beforehand = $derived.by(() => {
    if (opensOnce) return 'beforehand.once';
    if (form.subject.action) return `beforehand.${form.subject.action.kind}`;
    return form.pages ? 'beforehand' : 'beforehand.downloads';
  });
  const { number, helpdesk } = $derived(form.subject.ticket);
  const cancelLabel = $derived(job.activity?.kind === 'watching' ? 'watch.stop' : 'cancel');

  onMount(() => void focusField('address-0'));

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void testing.submit();
  }

  function showSecond(isShown: boolean): void {
    offeredFor = isShown ? form.subject : null;
    if (!isShown) form.setAddress(1, '');
    void focusField(isShown ? 'address-1' : 'address-0');
  }
</script>

{#snippet slow()}
  <SlowChoice id="slow" bind:action={form.subject.action} onenter={() => testing.submit()} />
{/snippet}

{#if isLarge}{@render slow()}{/if}
<!-- During a test the form itself has the focus. On Cancel, a second Enter would stop what the first began. -->
<form
  {hidden}
  class={{ large: isLarge, pair: hasSecond }}
  tabindex="-1"
  onsubmit={submit}
  {@attach isBusy && ((bar) => bar.focus({ preventScroll: true }))}
>
  {#each [0, 1] as const as side (side)}
    <div class="address side-{side}" hidden={side === 1 && !hasSecond}>
      <AddressField
        address={form.subject.addresses[side]}
        onedit={(address) => form.setAddress(side, address)}
        onleave={() => form.bind()}
        id="address-{side}"
        aria-label={t(`address-${side}`)}
        placeholder={t(`address-${side}.placeholder`)}
        readonly={isBusy}
        required={side === 0 && !form.subject.addresses[1].trim()}
        onkeydown={() => side === 1 && (offeredFor = form.subject)}
      />
      {#if side === 1}
        <IconButton
          id="remove-second"
          icon="close"
          label={t('address-1.remove')}
          hidden={isBusy}
          onclick={() => showSecond(false)}
        />
      {/if}
    </div>
  {/each}
  <button
    id="add-second"
    type="button"
    class="quiet with-icon"
    hidden={hasSecond || isBusy}
    onclick={() => showSecond(true)}
  >
    <Icon name="plus" size={16} />{t(isLarge ? 'address-1.offer' : 'compare')}
  </button>
  <button
    id="start"
    class={{ primary: !session.shown || (!isRepeat && form.names.length > 0) }}
    hidden={isBusy}
  >
    {t(label)}
  </button>
  <button id="cancel" type="button" hidden={!isBusy} onclick={() => job.cancel()}>
    {t(cancelLabel)}
  </button>
  <button
    id="options"
    type="button"
    class={isLarge ? 'quiet with-icon' : 'icon'}
    title={t('options')}
    disabled={isBusy}
    onclick={() => session.open('options')}
  >
    <Icon name="options" size={isLarge ? 16 : 18} /><span class={{ unseen: !isLarge }}>{t('options')}</span>
    {#if isLarge && form.request.ticket}<span class="chip one-line">{form.request.ticket}</span>{/if}
  </button>
</form>
<div id="address-notes" class={{ apart: !isLarge }} hidden={hidden || isBusy || !(isLarge || isNew)}>
  {#if !isLarge}<div class="asking">{@render slow()}</div>{/if}
  {#if isNew && !form.ticket && (number || helpdesk)}
    <p class="meaning">
      {t(helpdesk ? 'ticket-left.helpdesk' : 'ticket-left', {
        ticket: number,
        helpdesk: helpdesk?.name ?? helpdesk?.address ?? '',
      })}
      <button id="keep-ticket" class="quiet" onclick={() => form.takeTicketAlong()}>
        {t('ticket-left.keep')}
      </button>
    </p>
  {/if}
  <AddressNotes typed={form.subject.addresses} />
  <p class="meaning">
    {t(beforehand)}
  </p>
</div>

<style>
  form {
    --height: 38px;
    display: flex;
    align-items: center;
    gap: 8px;
    outline: none;
  }
  #address-notes {
    margin-top: -8px;
    padding: 0 8px;
  }
  /* From the report below, which is of another address. */
  #address-notes.apart {
    margin-top: -6px;
    padding: 6px 14px;
    border-radius: 8px;
    background: var(--sunken);
  }
  p {
    margin: 0;
  }
  .asking {
    margin: 2px 0 4px;
  }
  #keep-ticket {
    padding-block: 0;
  }
  .address {
    position: relative;
    flex: 1;
    min-width: 0;
  }
  .address :global(input) {
    width: 100%;
    height: var(--height);
    padding-left: 14px;
    outline-offset: -1px;
    text-overflow: ellipsis;
  }
  .pair .address::before {
    position: absolute;
    top: calc(50% - 4.5px);
    left: 13px;
    width: 9px;
    height: 9px;
    border-radius: 50%;
    background: var(--side);
    content: '';
  }
  .pair .address :global(input) {
    padding: 0 36px 0 30px;
  }
  .address :global(button) {
    position: absolute;
    top: calc(50% - 16px);
    right: 3px;
  }
  #start,
  #cancel {
    min-width: 104px;
    height: var(--height);
    font-weight: 600;
    white-space: nowrap;
  }
  .with-icon {
    gap: 5px;
    white-space: nowrap;
  }
  .chip {
    max-width: 140px;
  }

  .large {
    --height: 50px;
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 8px 10px;
  }
  .large .address,
  .large #start {
    font-size: 16px;
  }
  .large #start,
  .large #cancel {
    grid-area: 1 / 2;
    min-width: 132px;
  }
  .large #add-second {
    justify-self: start;
  }
  .large #options {
    justify-self: center;
  }
</style>
