import { mount } from 'svelte';
import App from './App.svelte';
import { tauriBackend } from './backend/tauri';
import './theme.css';

mount(App, { target: document.body, props: { backend: tauriBackend } });
