<!-- Its controls are hidden rather than removed: WebKitGTK never frees one that has been part of a form. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { t } from '../i18n.svelte';
  import { focusField } from '../state/commands';
  import { getSession } from '../state/session.svelte';
  import AddressField from './controls/AddressField.svelte';
  import Icon from './controls/Icon.svelte';
  import IconButton from './controls/IconButton.svelte';

  let { isLarge, hidden }: { isLarge: boolean; hidden: boolean } = $props();

  const session = getSession();
  const { form, job, testing } = session;
  /** The subject for which the second field was asked for. Another subject begins without it. */
  let offeredFor: object | null = $state.raw(null);
  const hasSecond = $derived(offeredFor === form.subject || form.subject.addresses[1] !== '');
  const isRepeat = $derived(testing.isRepeat);
  const label = $derived(isRepeat ? 'run-again' : form.request.addresses.length > 1 ? 'compare' : 'test');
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

<form {hidden} class={{ large: isLarge, pair: hasSecond }} onsubmit={submit}>
  {#each [0, 1] as const as side (side)}
    <div class="address side-{side}" hidden={side === 1 && !hasSecond}>
      <AddressField
        address={form.subject.addresses[side]}
        onedit={(address) => form.setAddress(side, address)}
        id="address-{side}"
        aria-label={t(`address-${side}`)}
        placeholder={t(`address-${side}.placeholder`)}
        readonly={job.isBusy}
        required={side === 0 && !form.subject.addresses[1].trim()}
        onkeydown={() => side === 1 && (offeredFor = form.subject)}
      />
      {#if side === 1}
        <IconButton
          id="remove-second"
          icon="close"
          label={t('address-1.remove')}
          hidden={job.isBusy}
          onclick={() => showSecond(false)}
        />
      {/if}
    </div>
  {/each}
  <button
    id="add-second"
    type="button"
    class="quiet with-icon"
    hidden={hasSecond || job.isBusy}
    onclick={() => showSecond(true)}
  >
    <Icon name="plus" size={16} />{t(isLarge ? 'address-1.offer' : 'compare')}
  </button>
  <button
    id="start"
    class={{ primary: !session.shown || (!isRepeat && form.names.length > 0) }}
    hidden={job.isBusy}
  >
    {t(label)}
  </button>
  <button
    id="cancel"
    type="button"
    hidden={!job.isBusy}
    onclick={() => job.cancel()}
    {@attach job.isBusy && ((button) => button.focus({ preventScroll: true }))}
  >
    {t(cancelLabel)}
  </button>
  <button
    id="options"
    type="button"
    class={isLarge ? 'quiet with-icon' : 'icon'}
    title={t('options')}
    disabled={job.isBusy}
    onclick={() => session.open('options')}
  >
    <Icon name="options" size={isLarge ? 16 : 18} /><span class={{ unseen: !isLarge }}>{t('options')}</span>
    {#if isLarge && form.request.ticket}<span class="chip one-line">{form.request.ticket}</span>{/if}
  </button>
</form>

<style>
  form {
    --height: 38px;
    display: flex;
    align-items: center;
    gap: 8px;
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
