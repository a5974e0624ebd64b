<!-- What is slow: opening the page, a click in it, or a Save. The last two may be given a name. -->
<script lang="ts">
  import type { ActionKind, UserAction } from '../../bindings';
  import { t } from '../../i18n.svelte';

  interface Props {
    id: string;
    /** Null for the opening. */
    action: UserAction | null;
    onenter?: () => unknown;
  }
  let { id, action = $bindable(), onenter }: Props = $props();

  const KINDS = [null, 'clicking', 'saving'] as const;

  function choose(kind: ActionKind | null): void {
    action = kind && { kind, name: action?.name ?? null, control: null };
  }

  function name(text: string): void {
    action = action && { ...action, name: text || null };
  }
</script>

<div {id} class="slow" role="radiogroup" aria-labelledby="{id}-question">
  <b id="{id}-question">{t('slow')}</b>
  {#each KINDS as kind (kind)}
    <label class="choice">
      <input
        id="{id}-{kind ?? 'opening'}"
        type="radio"
        name={id}
        checked={(action?.kind ?? null) === kind}
        onchange={() => choose(kind)}
      />{t(`slow.${kind ?? 'opening'}`)}
    </label>
  {/each}
  {#if action}
    <input
      id="{id}-name"
      class="name"
      maxlength="60"
      aria-label={t('slow-name')}
      placeholder={t(`slow-name.${action.kind}`)}
      bind:value={() => action?.name ?? '', name}
      onkeydown={(event) => event.key === 'Enter' && !event.isComposing && !event.repeat && onenter?.()}
    />
  {/if}
</div>

<style>
  .slow {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
  }
  b {
    margin-right: 4px;
    font-weight: 600;
  }
  .choice {
    display: flex;
    align-items: center;
    gap: 6px;
    height: 34px;
    padding: 0 12px 0 10px;
    border: 1px solid var(--border);
    border-radius: 17px;
    background: var(--surface);
    cursor: pointer;
  }
  .choice:has(:checked) {
    border-color: var(--accent);
    color: var(--accent);
  }
  .choice input {
    margin: 0;
  }
  .name {
    flex: 1 1 170px;
    min-width: 0;
    height: 34px;
  }
</style>
