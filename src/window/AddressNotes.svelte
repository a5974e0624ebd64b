<!-- What the user should know of these addresses before they are tested. -->
<script lang="ts">
  import type { AddressFacts } from '../bindings';
  import { t } from '../i18n.svelte';
  import { UNBOUND } from '../state/form.svelte';
  import { getSession } from '../state/session.svelte';
  import Icon from './controls/Icon.svelte';
  import { hostOf } from './urls';

  let { typed }: { typed: string[] } = $props();

  const { addresses, form, signIns } = getSession();
  // The last answer stands until the next comes, or the notes would flicker at each key.
  let last: (AddressFacts | undefined)[] = [];
  const facts = $derived((last = typed.map((address, side) => addresses.factsOf(address) ?? last[side])));
  const origins = $derived(facts.map((one) => one?.origin));
  const given = $derived(Object.keys(form.subject.logins));
  const used = $derived(
    given.includes(UNBOUND) ? origins[0] : origins.find((one) => one && given.includes(one)),
  );
  const unused = $derived(given.filter((origin) => origin !== UNBOUND && origin !== used));
</script>

{#snippet note(text: string)}
  <p class="meaning"><Icon name="lock" size={14} />{text}</p>
{/snippet}

{#if facts.some((one) => one?.has_secret)}{@render note(t('secret-hidden'))}{/if}
{#if used}
  {@render note(t('login-for.sent', { origin: used }))}
{/if}
{#if unused.length > 0 && origins.some(Boolean)}
  {@render note(t('login-for.not-sent', { origin: unused.join(', ') }))}
{/if}
{#if signIns.sites.length > 0}
  <p id="sign-ins" class="meaning">
    <Icon name="lock" size={14} />
    <span>
      {t('signed-in', { sites: signIns.sites.map(hostOf).join(', ') })}
      <button id="forget-sign-ins" class="quiet" onclick={() => signIns.forget()}>
        {t('signed-in.forget')}
      </button>
    </span>
  </p>
{/if}

<style>
  button {
    padding-block: 0;
  }
  p {
    display: flex;
    gap: 6px;
    margin: 0;
  }
  p :global(svg) {
    margin-top: 3px;
  }
</style>
