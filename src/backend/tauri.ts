import { Channel, invoke } from '@tauri-apps/api/core';
import { listen } from '@tauri-apps/api/event';
import type { Opened } from '../bindings';
import { language } from '../i18n.svelte';
import type { Backend } from './backend';

function call<T>(command: string, values: Record<string, unknown> = {}): Promise<T> {
  return invoke(command, { ...values, language: language() });
}

export const tauriBackend: Backend = {
  systemLanguage: () => call('system_language'),
  runTest: (request, secrets, pages, locate, onProgress) =>
    call('run_test', { request, secrets, pages, locate, updates: new Channel(onProgress) }),
  reply: (reply) => call('reply', { reply }),
  cancel: () => call('cancel'),
  experiment: (side, request, secrets, onProgress) =>
    call('experiment', { side, request, secrets, updates: new Channel(onProgress) }),
  watch: (request, secrets, everySeconds, locate, onSample) =>
    call('watch', { request, secrets, everySeconds, locate, samples: new Channel(onSample) }),
  namedSites: () => call('named_sites'),
  nameSites: (sites) => call('name_sites', { sites }),
  checkConnection: (proxy, onProgress) =>
    call('check_connection', { proxy, updates: new Channel(onProgress) }),
  compose: (picks, onProgress) => call('compose', { picks, updates: new Channel(onProgress) }),
  listConnections: (file, onProgress) => call('list_connections', { file, updates: new Channel(onProgress) }),
  showExample: () => call('show_example'),

  chooseFiles: () => call('choose_files'),
  async onOpened(handle) {
    const take = async (): Promise<void> => handle(await call<Opened[]>('take_opened'));
    await listen('opened', take);
    await take();
  },
  readLink: (text) => call('read_link', { text }),

  listHistory: () => call('list_history'),
  openKept: (id) => call('open_kept', { id }),
  deleteKept: (id) => call('delete_kept', { id }),
  annotate: (ticket, note) => call('annotate', { ticket, note }),
  reword: () => call('reword'),
  swapPage: () => call('swap_page'),

  previewExport: (choice) => call('preview_export', { choice }),
  export: (choice) => call('export', { choice }),
  savePicture: async (png) => call('save_picture', { png: [...new Uint8Array(await png.arrayBuffer())] }),
  makeLink: (request) => call('make_link', { request }),
  saveRequest: (request) => call('save_request', { request }),
};
