import { mount } from 'svelte';
// First, so that the window's own styles come after the theme's.
import './theme.css';
import App from './App.svelte';
import { tauriBackend } from './backend/tauri';

mount(App, { target: document.body, props: { backend: tauriBackend } });
