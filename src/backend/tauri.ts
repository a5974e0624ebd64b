import { Channel, invoke } from '@tauri-apps/api/core';
import { listen } from '@tauri-apps/api/event';
import type { MenuItem, Opened } from '../bindings';
import { language } from '../i18n.svelte';
import type { Backend } from './backend';

function call<T>(command: string, values: Record<string, unknown> = {}): Promise<T> {
  return invoke(command, { ...values, language: language() });
}

export const tauriBackend: Backend = {
  startUp: () => call('start_up'),
  applySettings: (unit) => call('apply_settings', { unit }),
  setZoom: (factor) => call('set_zoom', { factor }),
  onMenu: async (handle) => void (await listen<MenuItem>('menu', ({ payload }) => handle(payload))),
  saveLog: () => call('save_log'),

  describeAddress: (text) => call('describe_address', { text }),
  runTest: (order, pages, onProgress, onAnswer) =>
    call('run_test', { ...order, pages, updates: new Channel(onProgress), answers: new Channel(onAnswer) }),
  upload: (order, upload, replace, onProgress) =>
    call('upload', { ...order, upload, replace, updates: new Channel(onProgress) }),
  watch: (order, everySeconds, pages, onSample, onProgress) =>
    call('watch', {
      ...order,
      everySeconds,
      pages,
      samples: new Channel(onSample),
      updates: new Channel(onProgress),
    }),
  listSignIns: () => call('list_sign_ins'),
  forgetSignIns: () => call('forget_sign_ins'),
  reply: (reply) => call('reply', { reply }),
  cancel: () => call('cancel'),
  experiment: (side, request, secrets, onProgress) =>
    call('experiment', { side, request, secrets, updates: new Channel(onProgress) }),
  namedSites: () => call('named_sites'),
  nameSites: (sites) => call('name_sites', { sites }),
  checkConnection: (proxy, details, onProgress) =>
    call('check_connection', { proxy, details, updates: new Channel(onProgress) }),
  listCertificates: () => call('list_certificates'),
  chooseCertificate: () => call('choose_certificate'),

  chooseFiles: () => call('choose_files'),
  async onOpened(handle) {
    const take = async (): Promise<void> => handle(await call<Opened[]>('take_opened'));
    await listen('opened', take);
    await take();
  },
  readLink: (text) => call('read_link', { text }),
  compose: (picks, isBeforeAndAfter, onProgress) =>
    call('compose', { picks, isBeforeAndAfter, updates: new Channel(onProgress) }),
  listConnections: (file, onProgress) => call('list_connections', { file, updates: new Channel(onProgress) }),
  showExample: (example) => call('show_example', { example }),

  groupKept: (ids) => call('group_kept', { ids }),
  rewordGroup: () => call('reword_group'),
  openMember: (report) => call('open_member', { report }),
  exportGroup: (form, redact) => call('export_group', { form, redact }),

  listHistory: () => call('list_history'),
  openKept: (id) => call('open_kept', { id }),
  deleteKept: (id) => call('delete_kept', { id }),
  restoreKept: (id) => call('restore_kept', { id }),
  annotate: (ticket, note, details) => call('annotate', { ticket, note, details }),
  reword: () => call('reword'),
  swapPage: () => call('swap_page'),
  keepPictures: (keeps) => call('keep_pictures', { keeps }),

  previewExport: (choice) => call('preview_export', { choice }),
  export: (choice) => call('export', { choice }),
  savePicture: async (png) => call('save_picture', { png: [...new Uint8Array(await png.arrayBuffer())] }),
  makeLink: (link) => call('make_link', link),
  saveRequest: (link) => call('save_request', link),
  sendBack: (choice, helpdesk) => call('send_back', { choice, helpdesk }),
  showSent: () => call('show_sent'),
};
