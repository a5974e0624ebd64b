<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import type { Backend } from './backend/backend';
  import { afterPaint } from './frames';
  import { obey, onContextMenu, onKey } from './state/commands';
  import { Session, setSession } from './state/session.svelte';
  import { ignoreSecondClicks } from './window/clicks';
  import Dialogs from './window/dialogs/Dialogs.svelte';
  import './window/labels';
  import { rehearse } from './window/live/rehearsal';
  import Pane from './window/Pane.svelte';
  import Sidebar from './window/sidebar/Sidebar.svelte';
  import Toast from './window/Toast.svelte';
  import './window/window.css';

  let { backend }: { backend: Backend } = $props();

  const session = setSession(new Session(untrack(() => backend)));

  onMount(() => ignoreSecondClicks(document));
  onMount(async () => {
    await backend.onMenu((item) => obey(session, item));
    await session.start();
    afterPaint(rehearse);
  });
</script>

<svelte:window onkeydown={(event) => onKey(session, event)} oncontextmenu={onContextMenu} />

<div class="frame">
  <Sidebar />
  <Pane />
</div>
<Toast />
<Dialogs />

<style>
  .frame {
    display: flex;
    height: 100vh;
  }
</style>
