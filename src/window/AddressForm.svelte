<script lang="ts">
  import { t } from '../i18n.svelte';
  import SideBadge from '../report/SideBadge.svelte';
  import type { Session } from '../state/session.svelte';
  import OptionsPanel from './OptionsPanel.svelte';

  let { session }: { session: Session } = $props();

  const form = $derived(session.form);
  const busy = $derived(session.activity !== null);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void session.test();
  }
</script>

<form class="card" onsubmit={submit}>
  <div class="fields">
    {#each [0, 1] as const as side (side)}
      <label>
        <span><SideBadge {side} />{t(`address-${side}`)}</span>
        <input
          id="address-{side}"
          bind:value={form.addresses[side]}
          placeholder={t(`address-${side}.placeholder`)}
          readonly={busy}
          required={side === 0 && !form.addresses[1].trim()}
          spellcheck="false"
          autocapitalize="off"
          autocomplete="off"
        />
      </label>
    {/each}
    <!-- Hidden rather than removed: WebKitGTK never frees a control that has been part of a form. -->
    <button id="start" class="primary" hidden={busy}>
      {t(form.request.addresses.length > 1 ? 'compare' : 'test')}
    </button>
    <button
      id="cancel"
      type="button"
      hidden={!busy}
      onclick={() => session.cancel()}
      {@attach busy && ((button) => button.focus())}
    >
      {t('cancel')}
    </button>
  </div>
  <details id="options">
    <summary>{t('options')}</summary>
    <OptionsPanel
      {form}
      disabled={busy}
      onwatch={() => session.watch()}
      onsites={() => session.chooseSites()}
    />
  </details>
</form>

<style>
  form {
    padding-bottom: 10px;
  }
  .fields {
    display: grid;
    grid-template-columns: 1fr 1fr 120px;
    align-items: end;
    gap: 14px;
  }
  label span {
    display: flex;
    align-items: center;
    gap: 8px;
    margin-bottom: 6px;
    font-weight: 600;
  }
  input {
    width: 100%;
    height: 40px;
    font-size: 15px;
  }
  button {
    height: 40px;
    font-size: 15px;
  }
  details {
    margin-top: 8px;
    font-size: 13px;
  }
</style>
