<script lang="ts" module>
  const RING = 'M12 3a9 9 0 1 0 .01 0Z';
  const SHAPES = {
    plus: 'M12 5v14M5 12h14',
    close: 'M6 6l12 12M18 6 6 18',
    down: 'm7 10 5 5 5-5',
    list: 'M4 7h16M4 12h16M4 17h16',
    options: 'M4 8h9M19 8h1M4 16h1M11 16h9M16 5a3 3 0 1 0 .01 0M8 13a3 3 0 1 0 .01 0',
    settings:
      'M12 9a3 3 0 1 0 .01 0M12 5a7 7 0 1 0 .01 0M12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M17 17l2 2M5 19l2-2M17 7l2-2',
    help: `${RING}M9.5 9.7a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.7M12 16.8v.1`,
    clock: `${RING}M12 7.5V12l3 2`,
    person: 'M12 4a4 4 0 1 0 .01 0M4.5 20a7.5 5 0 0 1 15 0',
    upload: 'M12 15V4M7.5 8.5 12 4l4.5 4.5M5 15v5h14v-5',
    folder: 'M3.5 6h6l2 2.5h9V19h-17Z',
    mail: 'M3.5 6h17v12h-17ZM4 7l8 6 8-6',
    file: 'M6 3h8l4 4v14H6ZM13.5 3.5v4h4M9 13h6M9 17h6',
    bin: 'M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13',
    lock: 'M5.5 11h13v9h-13ZM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11',
    tools: 'M5 5h5v5H5ZM14 5h5v5h-5ZM5 14h5v5H5ZM14 14h5v5h-5Z',
  };
  export type IconName = keyof typeof SHAPES;
</script>

<script lang="ts">
  let { name, size = 18 }: { name: IconName; size?: number } = $props();
</script>

<svg viewBox="0 0 24 24" width={size} height={size} aria-hidden="true"><path d={SHAPES[name]} /></svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.8;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
