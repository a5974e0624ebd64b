<!-- The addresses that were asked, and what came in place of the one that was meant. -->
<script lang="ts">
  import type { Proof } from '../bindings';

  let { proof }: { proof: Proof } = $props();
</script>

<ol>
  {#each proof.rows as { label, amount, is_key }, index (index)}
    <li class={{ key: is_key }}><span class="meaning">{label}</span><b>{amount}</b></li>
  {/each}
</ol>

<style>
  ol {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    position: relative;
    display: grid;
    padding: 0 0 12px 30px;
    font-size: 15px;
    line-height: 1.35;
  }
  li::before,
  li:not(:last-child)::after {
    content: '';
    position: absolute;
    box-sizing: border-box;
  }
  li::before {
    top: 11px;
    left: 2px;
    width: 16px;
    height: 16px;
    border: 2px solid var(--field);
    border-radius: 50%;
  }
  li:not(:last-child)::after {
    top: 27px;
    bottom: -11px;
    left: 9px;
    border-left: 2px solid var(--field);
  }
  b {
    font-weight: 500;
  }
  .key::before {
    border-color: var(--tone);
    background: var(--tone);
  }
  .key b {
    color: var(--tone);
    font-size: 17px;
    font-weight: 700;
  }
</style>
