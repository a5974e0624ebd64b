// The window over the fake backend. The page that loads this has set `script`.
import { mount } from 'svelte';
import '../../src/theme.css';
import App from '../../src/App.svelte';
import { fakeBackend } from '../../src/backend/fake';

const { backend, controls } = fakeBackend(globalThis.script);
globalThis.fake = controls;
mount(App, { target: document.body, props: { backend } });
