<script lang="ts">
  let { name }: { name: string } = $props();

  const RADIO = 'M2.5 9a14 14 0 0 1 19 0M6 12.7a9 9 0 0 1 12 0M9.3 16.2a4.2 4.2 0 0 1 5.4 0M12 19.6v.1';
  const OUTLINES: Record<string, string> = {
    this_computer: 'M5 5h14v11H5zM2 19h20',
    wifi: RADIO,
    local_network: RADIO,
    cable: 'M5 6h14v10h-3v3H8v-3H5zM9 6v4M12 6v4M15 6v4',
    mobile: 'M5 19v-3M10 19v-7M15 19V8M20 19V4',
    router: 'M3 13h18v6H3zM7 13V6M17 13V6M7 16h.1M10 16h.1',
    line: 'M12 3v18M6 7h12M8 11h8M2 10q2 0 4-3M22 10q-2 0-4-3',
    vpn: 'M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3',
    proxy: 'M4 5h16l-6 7.5V19l-4-2v-4.5z',
    internet: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18',
    site: 'M4 4h16v7H4zM4 13h16v7H4zM7.5 7.5h.1M7.5 16.5h.1',
  };
</script>

<svg viewBox="0 0 24 24" width="22" height="22" aria-hidden="true"><path d={OUTLINES[name]} /></svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 1.7;
  }
</style>
