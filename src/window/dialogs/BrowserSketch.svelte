<!-- A browser in miniature, with the one thing to press picked out. The text beside it says the same. -->
<script lang="ts" module>
  export interface Sketch {
    address: string;
    isSecondTab?: boolean;
    /** The tab of the developer tools that is open. */
    tool?: string;
    isLoading?: boolean;
    button?: string;
  }
</script>

<script lang="ts">
  let { address, isSecondTab = false, tool, isLoading = false, button }: Sketch = $props();

  /** Where each request's bar begins and how long it is, in percent. */
  const BARS = [
    [0, 18],
    [18, 62],
    [80, 14],
  ];
</script>

<div class="sketch" aria-hidden="true">
  <div class="tabs">
    <i class={{ chosen: !isSecondTab }}></i>{#if isSecondTab}<i class="chosen"></i>{/if}
  </div>
  <div class="bar">
    <span class={{ key: isLoading }}>↻</span><span class="address one-line">{address}</span>
  </div>
  {#if tool}
    <div class="page"><i></i></div>
    <div class="tools">
      <span class={{ key: !isLoading && !button }}>{tool}</span>
      {#if button}<span class="key">{button}</span>{/if}
    </div>
    <div class="requests">
      {#each isLoading || button ? BARS : [] as [from, length] (from)}
        <i style:margin-left="{from}%" style:width="{length}%"></i>
      {/each}
    </div>
  {:else if button}
    <div class="alone"><span class="key">{button}</span></div>
  {:else}
    <div class="page"><i></i><i></i><i></i><i></i></div>
  {/if}
</div>

<style>
  .sketch {
    height: 140px;
    margin-bottom: 8px;
    overflow: hidden;
    border: 1px solid var(--field);
    border-radius: 8px;
    font-size: 12px;
  }
  i {
    display: block;
    border-radius: 3px;
  }
  .tabs,
  .bar,
  .tools {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 3px 8px;
  }
  .tabs {
    padding: 5px 8px 0;
    background: var(--border);
  }
  .tabs i {
    width: 56px;
    height: 11px;
    border-radius: 5px 5px 0 0;
    background: var(--phase-other);
  }
  .tabs .chosen {
    background: var(--surface);
  }
  .address {
    flex: 1;
    padding: 0 8px;
    border-radius: 9px;
    background: var(--sunken);
  }
  .page i {
    height: 9px;
    margin: 8px 14px 10px;
    background: var(--grid);
  }
  .tools {
    justify-content: space-between;
    border-top: 1px solid var(--field);
    background: var(--sunken);
  }
  .requests {
    padding: 2px 10px;
  }
  .requests i {
    height: 6px;
    margin-top: 4px;
    background: var(--phase-other);
  }
  .alone {
    padding-top: 32px;
    text-align: center;
  }
  .key {
    padding: 1px 7px;
    border-radius: 5px;
    outline: 2px solid var(--unsure);
    background: var(--highlight);
    font-weight: 600;
  }
</style>
