<script lang="ts">
  import { t } from '../i18n.svelte';
  import { getSession } from '../state/session.svelte';
  import { duration, size } from '../units';

  const { job, opening } = getSession();
</script>

<div class="fields">
  {#each opening.captures as capture, side (side)}
    <label>
      <span class="meaning one-line">{t('connections', { name: capture.name, count: capture.count })}</span>
      <select
        id="connection-{side}"
        value={capture.chosen}
        disabled={job.isBusy}
        onchange={(event) => opening.chooseConnection(side, Number(event.currentTarget.value))}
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
  label {
    display: flex;
    align-items: center;
    gap: 8px;
    margin: -4px 0 -6px;
  }
  label select {
    max-width: 60%;
    padding-block: 3px;
    font-size: 13px;
  }
</style>
