<!-- A quiet button that opens a list of steps. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Step } from '../../state/steps';
  import Icon, { type IconName } from './Icon.svelte';

  interface Props {
    id: string;
    steps: (Step & { icon?: IconName })[];
    opens?: 'down' | 'up';
    disabled?: boolean;
    children: Snippet;
  }
  let { id, steps, opens = 'down', disabled = false, children }: Props = $props();

  let isOpen = $state(false);
  let opener: HTMLButtonElement;
  let whole: HTMLElement;

  function close(): void {
    isOpen = false;
    opener.focus();
  }

  function move(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const items = [...event.currentTarget.querySelectorAll('button')];
    const at = items.indexOf(event.target as HTMLButtonElement);
    const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) items.at(next)?.focus();
    else if (event.key === 'Escape' || event.key === 'Tab') close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** Opens towards the side where there is room. */
  function fit(menu: HTMLElement): void {
    const room = whole.closest('main, nav')?.getBoundingClientRect().left ?? 0;
    if (menu.getBoundingClientRect().left < room) [menu.style.left, menu.style.right] = ['0', 'auto'];
    menu.querySelector('button')?.focus();
  }
</script>

<svelte:window onpointerdown={(event) => (isOpen &&= whole.contains(event.target as Node))} />

<div class="whole" bind:this={whole}>
  <button
    {id}
    class="quiet with-icon"
    aria-haspopup="menu"
    aria-expanded={isOpen}
    {disabled}
    bind:this={opener}
    onclick={() => (isOpen = !isOpen)}
  >
    {@render children()}
  </button>
  {#if isOpen && !disabled}
    <div class={opens} role="menu" tabindex="-1" aria-labelledby={id} onkeydown={move} {@attach fit}>
      {#each steps as step (step.id)}
        <button
          id={step.id}
          role="menuitem"
          class="with-icon"
          onclick={() => {
            close();
            step.run();
          }}
        >
          {#if step.icon}<Icon name={step.icon} />{/if}{step.label}
        </button>
      {/each}
    </div>
  {/if}
</div>

<style>
  .whole {
    position: relative;
    flex: none;
  }
  .whole > button {
    gap: 4px;
    padding: 6px 8px;
    white-space: nowrap;
  }
  [role='menu'] {
    position: absolute;
    right: 0;
    z-index: 5;
    display: grid;
    width: max-content;
    min-width: 210px;
    max-width: 80vw;
    padding: 5px;
    border: 1px solid var(--border);
    border-radius: 10px;
    background: var(--surface);
    box-shadow: 0 8px 28px rgb(10 16 28 / 22%);
  }
  .down {
    top: calc(100% + 4px);
  }
  .up {
    bottom: calc(100% + 4px);
  }
  [role='menuitem'] {
    padding: 6px 12px;
    border: 0;
    border-radius: 6px;
    outline-offset: -2px;
  }
</style>
