<script lang="ts">
  import { t } from '../i18n.svelte';
  import SideBadge from '../report/SideBadge.svelte';
  import type { Session } from '../state/session.svelte';
  import { duration, size } from '../units';

  let { session }: { session: Session } = $props();
</script>

<div class="card columns">
  {#each session.captures as capture, side (side)}
    <label>
      <span>
        <SideBadge {side} />{t('connections', { name: capture.name, count: capture.count })}
      </span>
      <select
        id="connection-{side}"
        value={capture.chosen}
        onchange={(event) => session.chooseConnection(side, Number(event.currentTarget.value))}
      >
        {#each capture.connections as one (one.number)}
          <option value={one.number}>
            {duration(one.duration_ms)} · {size(one.payload_bytes)} · {one.name ?? one.server} · #{one.number}
          </option>
        {/each}
      </select>
    </label>
  {/each}
</div>

<style>
  span {
    display: flex;
    align-items: center;
    gap: 8px;
    margin-bottom: 6px;
  }
  select {
    width: 100%;
  }
</style>
